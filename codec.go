package brisk

// A Codec is a format with its settings, such as a json.Config. It is safe for concurrent use.
type Codec interface {
	// ContentType returns the format's media type, such as "application/json".
	ContentType() string
	// Marshal returns the encoding of v.
	Marshal(v any) ([]byte, error)
	// Append appends the encoding of v to dst. On an error it returns dst unchanged.
	Append(dst []byte, v any) ([]byte, error)
	// Unmarshal decodes data into the value that v points to. The result never refers to data.
	Unmarshal(data []byte, v any) error
}
