package json

import (
	"io"

	"github.com/brisk-go/brisk/internal/json/jsonroute"
)

// Marshal returns the JSON of v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) { return jsonroute.Marshal(0, v) }

// Marshal returns the JSON of v.
func (c Config) Marshal(v any) ([]byte, error) { return jsonroute.Marshal(c.encoding, v) }

// Append appends what [Marshal] would return to dst. On an error it returns dst unchanged.
// If dst has room, it allocates nothing for a value without maps or methods of its own,
// up to the 16 MiB of the largest pooled buffer.
func Append(dst []byte, v any) ([]byte, error) { return jsonroute.Append(0, dst, v) }

// Append appends what [Config.Marshal] would return to dst. On an error it returns dst unchanged.
func (c Config) Append(dst []byte, v any) ([]byte, error) {
	return jsonroute.Append(c.encoding, dst, v)
}

// MarshalIndent is [Marshal] followed by [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return Config{}.MarshalIndent(v, prefix, indent)
}

// MarshalIndent is [Config.Marshal] followed by [Indent].
func (c Config) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return jsonroute.MarshalIndent(c.encoding, v, prefix, indent)
}

// An Encoder writes JSON values to a stream. It holds no buffer, so one for each request is cheap.
type Encoder struct{ state jsonroute.Encoder }

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{jsonroute.NewEncoder(w, 0)} }

// NewEncoder returns an Encoder that writes to w with c's settings.
func (c Config) NewEncoder(w io.Writer) *Encoder {
	return &Encoder{jsonroute.NewEncoder(w, c.encoding)}
}

// Encode writes the JSON of v and a newline, in one call of Write. If v can't be encoded it
// writes nothing. Once the writer has failed, every call returns that error.
func (enc *Encoder) Encode(v any) error { return enc.state.Encode(v) }

// SetIndent makes Encode format later values as [Indent] does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.state.SetIndent(prefix, indent) }

// SetEscapeHTML says whether <, > and & in strings are escaped, which they are by default.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.state.SetEscapeHTML(on) }
