package msgpack

// Marshal returns the encoding of v. The order of a map's members is not fixed, unless
// [Config.WithSortedKeys] asks for it. A value that contains itself is an error.
func Marshal(v any) ([]byte, error) { return Config{}.Marshal(v) }

// Append appends the encoding of v to dst. On an error it returns dst unchanged.
func Append(dst []byte, v any) ([]byte, error) { return Config{}.Append(dst, v) }

// Unmarshal decodes data, which must be exactly one value, into what v points to.
// The result never refers to data.
//
// A struct keeps the fields that the input lacks, a map is added to, and a slice is replaced,
// in its own memory if that is enough. A nil makes its target zero. Decoding stops at the first
// error, and leaves the target partly written.
func Unmarshal(data []byte, v any) error { return Config{}.Unmarshal(data, v) }

// Prewarm prepares the types of values for encoding and decoding, which their first use would
// otherwise do. It reports a type that isn't supported, with its field. It calls none of their methods.
func Prewarm(values ...any) error { return Config{}.Prewarm(values...) }
