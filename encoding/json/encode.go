package json

import (
	"io"

	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// Marshal returns the JSON of v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) { return marshal(0, v) }

// Marshal returns the JSON of v.
func (c Config) Marshal(v any) ([]byte, error) { return marshal(c.encoding, v) }

func marshal(o jsonenc.Options, v any) ([]byte, error) {
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(o)) {
		return r.encode("Marshal", o, v, nil)
	}
	return jsonenc.PlansFor(o).Marshal(v)
}

// Append appends what [Marshal] would return to dst. On an error it returns dst unchanged.
// If dst has room, it allocates nothing for a value without maps or methods of its own,
// up to the 16 MiB of the largest pooled buffer.
func Append(dst []byte, v any) ([]byte, error) { return appendValue(0, dst, v) }

// Append appends what [Config.Marshal] would return to dst. On an error it returns dst unchanged.
func (c Config) Append(dst []byte, v any) ([]byte, error) { return appendValue(c.encoding, dst, v) }

func appendValue(o jsonenc.Options, dst []byte, v any) ([]byte, error) {
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(o)) {
		text, err := r.encode("Append", o, v, nil)
		return append(dst, text...), err
	}
	return jsonenc.PlansFor(o).Append(dst, v)
}

// MarshalIndent is [Marshal] followed by [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return Config{}.MarshalIndent(v, prefix, indent)
}

// MarshalIndent is [Config.Marshal] followed by [Indent].
func (c Config) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(c.encoding)) {
		return r.encode("MarshalIndent", c.encoding, v, &indentation{prefix, indent})
	}
	return jsonenc.PlansFor(c.encoding).MarshalIndent(v, prefix, indent)
}

// An Encoder writes JSON values to a stream. It holds no buffer, so one for each request is cheap.
type Encoder struct {
	w   io.Writer
	err error
	indentation
	options jsonenc.Options
}

type indentation struct{ prefix, indent string }

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// NewEncoder returns an Encoder that writes to w with c's settings.
func (c Config) NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w, options: c.encoding} }

// Encode writes the JSON of v and a newline, in one call of Write. If v can't be encoded it
// writes nothing. Once the writer has failed, every call returns that error.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(enc.options)) {
		return enc.encodeBy(r, v)
	}
	var err error
	if err, enc.err = jsonenc.PlansFor(enc.options).WriteLine(enc.w, v, enc.prefix, enc.indent); err != nil {
		return err
	}
	return enc.err
}

func (enc *Encoder) encodeBy(r *route, v any) error {
	var layout *indentation
	if enc.indentation != (indentation{}) {
		layout = new(enc.indentation)
	}
	text, err := r.encode("Encode", enc.options, v, layout)
	if err != nil {
		return err
	}
	_, enc.err = enc.w.Write(append(text, '\n'))
	return enc.err
}

// SetIndent makes Encode format later values as [Indent] does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.indentation = indentation{prefix, indent} }

// SetEscapeHTML says whether <, > and & in strings are escaped, which they are by default.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.options = switched(enc.options, jsonenc.RawHTML, !on) }
