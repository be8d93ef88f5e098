package jsonroute

import (
	"bytes"
	"cmp"
	"io"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// Marshal is json.Marshal, with options.
func Marshal(o jsonenc.Options, v any) ([]byte, error) {
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(o)) {
		return r.encode("Marshal", o, v, nil)
	}
	return jsonenc.PlansFor(o).Marshal(v)
}

// Append is json.Append, with options.
func Append(o jsonenc.Options, dst []byte, v any) ([]byte, error) {
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(o)) {
		text, err := r.encode("Append", o, v, nil)
		return append(dst, text...), err
	}
	return jsonenc.PlansFor(o).Append(dst, v)
}

// MarshalIndent is json.MarshalIndent, with options.
func MarshalIndent(o jsonenc.Options, v any, prefix, indent string) ([]byte, error) {
	if r := rollout.Load(); r != nil && r.takes(v, encodesAsStandard(o)) {
		return r.encode("MarshalIndent", o, v, &indentation{prefix, indent})
	}
	return jsonenc.PlansFor(o).MarshalIndent(v, prefix, indent)
}

// An Encoder is the state of a json.Encoder. A copy is independent of it.
type Encoder struct {
	w   io.Writer
	err error
	indentation
	options jsonenc.Options
}

type indentation struct{ prefix, indent string }

// NewEncoder returns an Encoder that writes to w.
func NewEncoder(w io.Writer, o jsonenc.Options) Encoder { return Encoder{w: w, options: o} }

// Encode writes the JSON of v and a newline.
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

// SetIndent sets the layout of later values.
func (enc *Encoder) SetIndent(prefix, indent string) { enc.indentation = indentation{prefix, indent} }

// SetEscapeHTML says whether <, > and & in strings are escaped.
func (enc *Encoder) SetEscapeHTML(on bool) {
	enc.options &^= jsonenc.RawHTML
	if !on {
		enc.options |= jsonenc.RawHTML
	}
}

func encodesAsStandard(o jsonenc.Options) bool { return o&^jsonenc.RawHTML == 0 }

// takes reports whether r has a part in a call that encodes v, given whether its settings are standard.
func (r *route) takes(v any, standardSettings bool) bool {
	if !r.picks(standardSettings) {
		return false
	}
	admitted := r.admits(schema.Survey(v))
	if !admitted {
		r.counted()
	}
	return admitted
}

func (r *route) encode(call string, o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	if r.standard || !r.needsStandIns(schema.Survey(v)) {
		return r.produce(call, v,
			func() ([]byte, error) { return encodeByBrisk(o, v, layout) },
			func() ([]byte, error) { return encodeByStandard(o, v, layout) })
	}
	text, err := encodeByBrisk(o, v, layout)
	r.check(call, v, func() *jsonshadow.Finding {
		if jsonshadow.Encoding.Hides(reflect.TypeOf(v)) {
			counts.method.Add(1)
			return nil
		}
		mirrored, ok := jsonshadow.Mirrored(v)
		if !ok {
			counts.depth.Add(1)
			return nil
		}
		counts.standIns.Add(1)
		got, gotErr := encodeByBrisk(o, mirrored, layout)
		want, wantErr := encodeByStandard(o, mirrored, layout)
		return cmp.Or(jsonshadow.Errors(gotErr, wantErr), jsonshadow.Texts(got, want, reflect.TypeOf(mirrored)))
	})
	return text, err
}

func encodeByBrisk(o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	if layout == nil {
		return jsonenc.PlansFor(o).Marshal(v)
	}
	return jsonenc.PlansFor(o).MarshalIndent(v, layout.prefix, layout.indent)
}

func encodeByStandard(o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	var out, indented bytes.Buffer
	enc := compat.NewEncoder(&out)
	enc.SetEscapeHTML(o&jsonenc.RawHTML == 0)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	out.Truncate(out.Len() - len("\n"))
	if layout == nil {
		return out.Bytes(), nil
	}
	if err := compat.Indent(&indented, out.Bytes(), layout.prefix, layout.indent); err != nil {
		return nil, err
	}
	return indented.Bytes(), nil
}

// produce makes a call whose result is text.
func (r *route) produce(call string, v any, own, standard func() ([]byte, error)) ([]byte, error) {
	if r.standard {
		return standard()
	}
	text, err := own()
	r.check(call, v, func() *jsonshadow.Finding {
		counts.compared.Add(1)
		want, wantErr := standard()
		return cmp.Or(jsonshadow.Errors(err, wantErr), jsonshadow.Texts(text, want, reflect.TypeOf(v)))
	})
	return text, err
}
