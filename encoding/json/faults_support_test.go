package json_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

var errOwn = errors.New("the caller's own error")

func join(parts ...string) string { return strings.Join(parts, " | ") }

func show(v any) string { return jsontest.Show(v) }

// outcome names an error down to its fields.
func outcome(err error) string { return jsontest.ShowError(settled(err)) }

// kind classifies an error the way callers of encoding/json do.
func kind(err error) string {
	switch {
	case err == nil:
		return "ok"
	case errors.Is(err, errOwn):
		return "own"
	case errors.Is(err, io.ErrUnexpectedEOF):
		return "unexpected-eof"
	case errors.Is(err, io.EOF):
		return "eof"
	case errors.As(err, new(*json.SyntaxError)):
		return "syntax"
	case errors.As(err, new(*json.UnmarshalTypeError)):
		return "type"
	case errors.As(err, new(*json.InvalidUnmarshalError)):
		return "invalid-target"
	case errors.As(err, new(*json.MarshalerError)):
		return "marshaler"
	case errors.As(err, new(*json.UnsupportedTypeError)):
		return "unsupported-type"
	case errors.As(err, new(*json.UnsupportedValueError)):
		return "unsupported-value"
	}
	return "other"
}

func output(b []byte, err error) string {
	if err != nil {
		return outcome(err)
	}
	return string(b)
}

// encodeEach marshals each value.
func encodeEach(lib library, vs ...any) string {
	var out []string
	for _, v := range vs {
		out = append(out, output(lib.Marshal(v)))
	}
	return join(out...)
}

// decodeEach unmarshals each document into a fresh T.
func decodeEach[T any](lib library, docs ...string) string {
	var out []string
	for _, doc := range docs {
		out = append(out, decodeOnto(lib, doc, new(T)))
	}
	return join(out...)
}

// decodeOnto unmarshals into target and shows it even after a failure.
func decodeOnto(lib library, doc string, target any) string {
	return outcome(lib.Unmarshal([]byte(doc), target)) + " " + show(target)
}

func validateEach(lib library, docs ...string) string {
	var out []string
	for _, doc := range docs {
		out = append(out, strconv.FormatBool(lib.Valid([]byte(doc))))
	}
	return join(out...)
}

// drip yields s at most n bytes at a time and then end (io.EOF when nil).
// With eager set, the last bytes arrive together with end.
type drip struct {
	s     string
	n     int
	end   error
	eager bool
}

func (d *drip) Read(p []byte) (int, error) {
	n := copy(p[:min(len(p), d.n)], d.s)
	d.s = d.s[n:]
	if d.s != "" || n > 0 && !d.eager {
		return n, nil
	}
	if d.end != nil {
		return n, d.end
	}
	return n, io.EOF
}

// sweep stream-decodes doc(pad) for pads that carry the text after the padding
// across common buffer sizes, with whole and short reads, and digests the results.
func sweep[T any](lib library, doc func(pad string) string) string {
	h, bad := sha256.New(), 0
	for _, edge := range sized([]int{48}, []int{48, 512, 1024, 2048, 4096, 8192, 32768}) {
		for n := edge - 48; n <= edge+2; n += sized(5, 1) {
			for _, size := range []int{1 << 20, 509} {
				var v T
				if lib.NewDecoder(&drip{s: doc(strings.Repeat("p", n)), n: size}).Decode(&v) != nil {
					bad++
					continue
				}
				h.Write([]byte(show(v)))
			}
		}
	}
	return fmt.Sprintf("errors=%d digest=%x", bad, h.Sum(nil)[:8])
}

// drain decodes up to 20 values from r and shows how the stream ended.
func drain[T any](lib library, r io.Reader) string {
	var out []string
	d := lib.NewDecoder(r)
	for range 20 {
		var v T
		if err := d.Decode(&v); err != nil {
			return join(append(out, kind(err), outcome(err))...)
		}
		out = append(out, show(v))
	}
	return join(out...)
}

// verbatim marshals as its own text and records what it is asked to unmarshal.
type verbatim string

func (v verbatim) MarshalJSON() ([]byte, error)  { return []byte(v), nil }
func (v *verbatim) UnmarshalJSON(b []byte) error { *v = verbatim(b); return nil }

// byPointer has MarshalJSON on its pointer only.
type byPointer struct{ N int }

func (p *byPointer) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, `"#%d"`, p.N), nil }

// refuser fails in both directions with errOwn.
type refuser struct{}

func (refuser) MarshalJSON() ([]byte, error) { return nil, errOwn }
func (*refuser) UnmarshalJSON([]byte) error  { return errOwn }

// shout is a string kind with text methods.
type shout string

func (s shout) MarshalText() ([]byte, error)  { return []byte(strings.ToUpper(string(s))), nil }
func (s *shout) UnmarshalText(b []byte) error { *s = shout("<" + string(b) + ">"); return nil }

// floor is an integer kind with text methods.
type floor int

func (f floor) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "F%d", int(f)), nil }
func (f *floor) UnmarshalText(b []byte) error {
	n, err := strconv.Atoi(strings.TrimPrefix(string(b), "F"))
	*f = floor(n)
	return err
}

// wide builds a struct type with n int fields tagged slotNo0, slotNo1 and so on.
func wide(n int) reflect.Type {
	fields := make([]reflect.StructField, n)
	for i := range fields {
		fields[i] = reflect.StructField{
			Name: fmt.Sprintf("S%d", i),
			Type: reflect.TypeFor[int](),
			Tag:  reflect.StructTag(fmt.Sprintf(`json:"slotNo%d,omitempty"`, i)),
		}
	}
	return reflect.StructOf(fields)
}

type tally []int

func (t *tally) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "%d", len(*t)), nil }

type negativeIsZero struct{ N int }

func (n negativeIsZero) IsZero() bool { return n.N < 0 }

type twoTexts struct{ N int }

func (twoTexts) MarshalText() ([]byte, error)        { return []byte("marshal"), nil }
func (twoTexts) AppendText(b []byte) ([]byte, error) { return append(b, "append"...), nil }

type appendOnly struct{ N int }

func (appendOnly) AppendText(b []byte) ([]byte, error) { return append(b, "append"...), nil }
