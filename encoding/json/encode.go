package json

import (
	"io"

	"github.com/brisk-go/brisk/internal/jsonenc"
)

// Marshal returns the JSON of v, as [encoding/json.Marshal] does.
func Marshal(v any) ([]byte, error) { return jsonenc.Standard.Marshal(v) }

// Append appends what [Marshal] would return to dst. On an error it returns dst unchanged.
// If dst has room, it allocates nothing for a value without maps or methods of its own,
// up to the 16 MiB of the largest pooled buffer.
func Append(dst []byte, v any) ([]byte, error) { return jsonenc.Standard.Append(dst, v) }

// MarshalIndent is [Marshal] followed by [Indent].
func MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return jsonenc.Standard.MarshalIndent(v, prefix, indent)
}

// An Encoder writes JSON values to a stream. It holds no buffer, so one for each request is cheap.
type Encoder struct {
	w              io.Writer
	err            error
	prefix, indent string
	rawHTML        bool
}

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer) *Encoder { return &Encoder{w: w} }

// Encode writes the JSON of v and a newline, in one call of Write. If v can't be encoded it
// writes nothing. Once the writer has failed, every call returns that error.
func (enc *Encoder) Encode(v any) error {
	if enc.err != nil {
		return enc.err
	}
	style := &jsonenc.Standard
	if enc.rawHTML {
		style = &jsonenc.Unescaped
	}
	var err error
	if err, enc.err = style.WriteLine(enc.w, v, enc.prefix, enc.indent); err != nil {
		return err
	}
	return enc.err
}

// SetIndent makes Encode format later values as [Indent] does. Two empty strings turn that off.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.prefix, enc.indent = prefix, indent }

// SetEscapeHTML says whether <, > and & in strings are escaped, which they are at first.
func (enc *Encoder) SetEscapeHTML(on bool) { enc.rawHTML = !on }
