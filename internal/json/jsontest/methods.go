//nolint:revive // The comment on each type or group covers its methods and members.
package jsontest

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

var methodTypes = typesOf(
	ValueJSON{}, PointerJSON{}, IntJSON(0), StringJSON(""), SliceJSON{}, MapJSON{}, ByteJSON(0), []ByteJSON{},
	BoxJSON{}, EmptyJSON{}, FuncJSON(nil), DecodeOnly{}, Delegate{}, Both{},
	ValueText{}, PointerText{}, IntText(0), ByteText(0), []ByteText{}, BytesText{}, Appender{}, AppendOnly{},
	ValueZero{}, PointerZero{}, IntZero(0), SliceZero{},
)

// Fragment is a string that Gen.Value fills with JSON text.
type Fragment string

// ValueJSON marshals by value, and keeps exactly the bytes it is given.
type ValueJSON struct{ Text Fragment }

func (v ValueJSON) MarshalJSON() ([]byte, error) {
	return orNull(v.Text), called("ValueJSON.MarshalJSON", v.Text)
}

func (v *ValueJSON) UnmarshalJSON(b []byte) error {
	v.Text = Fragment(b)
	return called("ValueJSON.UnmarshalJSON", v.Text)
}

// orNull keeps the zero value of a type from being an error.
func orNull(text Fragment) []byte {
	if text == "" {
		return []byte("null")
	}
	return []byte(text)
}

// PointerJSON has its methods only when it is addressable. It accumulates, so
// that a repeated call or a reused value shows.
type PointerJSON struct{ Text Fragment }

func (p *PointerJSON) MarshalJSON() ([]byte, error) {
	if p == nil {
		return []byte(`"nil"`), called("PointerJSON.MarshalJSON", nil)
	}
	return orNull(p.Text), called("PointerJSON.MarshalJSON", p.Text)
}

func (p *PointerJSON) UnmarshalJSON(b []byte) error {
	if p != nil {
		p.Text += Fragment(b)
	}
	return called("PointerJSON.UnmarshalJSON", string(b))
}

// IntJSON is a kind to which the string and omitempty options apply.
type IntJSON int16

func (n IntJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, " [ %d ]\n", n), called("IntJSON.MarshalJSON", n) //brisk:ignore formatmarshal
}

func (n *IntJSON) UnmarshalJSON(b []byte) error {
	*n = IntJSON(len(b))
	return called("IntJSON.UnmarshalJSON", string(b))
}

// StringJSON writes characters that HTML escaping must catch.
type StringJSON string

func (s StringJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "\"<%d>&\u2028\"", len(s)), called("StringJSON.MarshalJSON", s) //brisk:ignore formatmarshal
}

func (s *StringJSON) UnmarshalJSON(b []byte) error {
	*s = StringJSON(b)
	return called("StringJSON.UnmarshalJSON", *s)
}

// SliceJSON is called even when it is nil.
type SliceJSON []int

func (s SliceJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "%d", len(s)), called("SliceJSON.MarshalJSON", s) //brisk:ignore formatmarshal
}

func (s *SliceJSON) UnmarshalJSON(b []byte) error {
	*s = append(*s, len(b))
	return called("SliceJSON.UnmarshalJSON", string(b))
}

// MapJSON is pointer-shaped, and unmarshals through a value receiver.
type MapJSON map[string]int

func (m MapJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, `{"len": %d}`, len(m)), called("MapJSON.MarshalJSON", len(m)) //brisk:ignore formatmarshal
}

func (m MapJSON) UnmarshalJSON(b []byte) error {
	if m != nil {
		m[string(b)]++
	}
	return called("MapJSON.UnmarshalJSON", string(b))
}

// ByteJSON keeps a slice of it from being written as base64.
type ByteJSON uint8

func (n ByteJSON) MarshalJSON() ([]byte, error) {
	return fmt.Appendf(nil, "%d.0", n), called("ByteJSON.MarshalJSON", n) //brisk:ignore formatmarshal
}

func (n *ByteJSON) UnmarshalJSON(b []byte) error {
	*n = ByteJSON(len(b))
	return called("ByteJSON.UnmarshalJSON", string(b))
}

// BoxJSON is a struct that an interface stores directly.
type BoxJSON struct{ N *int8 }

func (b BoxJSON) MarshalJSON() ([]byte, error) {
	if b.N == nil {
		return []byte("false"), called("BoxJSON.MarshalJSON", nil)
	}
	return fmt.Append(nil, *b.N), called("BoxJSON.MarshalJSON", *b.N) //brisk:ignore formatmarshal
}

// EmptyJSON has no size.
type EmptyJSON struct{}

func (EmptyJSON) MarshalJSON() ([]byte, error) {
	return []byte("{ }"), called("EmptyJSON.MarshalJSON", nil)
}

func (*EmptyJSON) UnmarshalJSON(b []byte) error { return called("EmptyJSON.UnmarshalJSON", string(b)) }

// FuncJSON is of a kind that is unsupported without its method.
type FuncJSON func()

func (FuncJSON) MarshalJSON() ([]byte, error) {
	return []byte(`"func"`), called("FuncJSON.MarshalJSON", nil)
}

// DecodeOnly is an ordinary struct in the other direction.
type DecodeOnly struct{ Seen string }

func (d *DecodeOnly) UnmarshalJSON(b []byte) error {
	d.Seen = string(b)
	return called("DecodeOnly.UnmarshalJSON", d.Seen)
}

// Delegate returns encoding/json's own errors, to which the caller may add context.
type Delegate struct{ X, Y int8 }

func (d *Delegate) UnmarshalJSON(b []byte) error {
	type plain Delegate
	if err := called("Delegate.UnmarshalJSON", string(b)); err != nil {
		return fmt.Errorf("delegate: %w", err)
	}
	return json.Unmarshal(b, (*plain)(d))
}

// Both has text methods by value and JSON methods by pointer.
type Both struct {
	PointerJSON
	ValueText
}

// ValueText marshals as text by value.
type ValueText struct{ S string }

func (v ValueText) MarshalText() ([]byte, error) {
	return []byte(v.S), called("ValueText.MarshalText", v.S)
}

func (v *ValueText) UnmarshalText(b []byte) error {
	v.S = string(b)
	return called("ValueText.UnmarshalText", v.S)
}

// PointerText has its methods only when it is addressable.
type PointerText struct{ S string }

func (p *PointerText) MarshalText() ([]byte, error) {
	return []byte(p.S), called("PointerText.MarshalText", p.S)
}

func (p *PointerText) UnmarshalText(b []byte) error {
	p.S += string(b)
	return called("PointerText.UnmarshalText", string(b))
}

// IntText is an enumeration.
type IntText int32

func (n IntText) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "#%d", n), called("IntText.MarshalText", n) //brisk:ignore formatmarshal
}

func (n *IntText) UnmarshalText(b []byte) error {
	*n = IntText(len(b))
	return called("IntText.UnmarshalText", string(b))
}

// ByteText keeps a slice of it from being written as base64, by a pointer method.
type ByteText uint8

func (n *ByteText) MarshalText() ([]byte, error) {
	return []byte{byte(*n)}, called("ByteText.MarshalText", *n)
}

// BytesText is a byte slice with text methods, like net.IP.
type BytesText []byte

func (s BytesText) MarshalText() ([]byte, error) {
	return s, called("BytesText.MarshalText", string(s))
}

func (s *BytesText) UnmarshalText(b []byte) error {
	*s = append(BytesText{}, b...)
	return called("BytesText.UnmarshalText", string(b))
}

// Appender shows which of its two text methods was preferred.
type Appender struct {
	ValueText
	AppendOnly
}

// AppendOnly has AppendText without MarshalText.
type AppendOnly struct{ Tail string }

func (a AppendOnly) AppendText(b []byte) ([]byte, error) {
	return append(b, a.Tail...), called("AppendOnly.AppendText", a.Tail)
}

// Zeroer is the interface that omitzero looks for.
type Zeroer interface{ IsZero() bool }

// oddIsZero disagrees with reflection about which values are zero.
func oddIsZero(method string, n int) bool {
	_ = called(method, n) // IsZero has no way to fail
	return n%2 != 0
}

// These have IsZero on each sort of receiver.
type (
	ValueZero   struct{ N int8 }
	PointerZero struct{ N int8 }
	IntZero     int8
	SliceZero   []bool
)

func (z ValueZero) IsZero() bool    { return oddIsZero("ValueZero.IsZero", int(z.N)) }
func (z *PointerZero) IsZero() bool { return oddIsZero("PointerZero.IsZero", int(z.N)) }
func (z IntZero) IsZero() bool      { return oddIsZero("IntZero.IsZero", int(z)) }
func (z SliceZero) IsZero() bool    { return oddIsZero("SliceZero.IsZero", len(z)) }

// These are map keys. Their MarshalText calls are not recorded, because they
// come in the order of map iteration.
type (
	StructKey  struct{ S string }
	PointerKey struct{ N int16 }
	IntKey     int16
	StringKey  string
	DecodeKey  uint8
)

func (k StructKey) MarshalText() ([]byte, error)   { return []byte(k.S), verdict(k.S) }
func (k *PointerKey) MarshalText() ([]byte, error) { return fmt.Appendf(nil, "p%d", k.N), nil } //brisk:ignore formatmarshal
func (k IntKey) MarshalText() ([]byte, error)      { return fmt.Appendf(nil, "%d", ^k), nil }   //brisk:ignore formatmarshal
func (k StringKey) MarshalText() ([]byte, error)   { return []byte("<" + k + ">"), nil }

func (k *StructKey) UnmarshalText(b []byte) error {
	k.S += string(b)
	return called("StructKey.UnmarshalText", string(b))
}

func (k *PointerKey) UnmarshalText(b []byte) error {
	k.N = int16(len(b))
	return called("PointerKey.UnmarshalText", string(b))
}

func (k *IntKey) UnmarshalText(b []byte) error {
	if err := called("IntKey.UnmarshalText", string(b)); err != nil {
		return err
	}
	n, err := strconv.ParseInt(string(b), 10, 16)
	*k = ^IntKey(n)
	return err
}

func (k *StringKey) UnmarshalText(b []byte) error {
	*k = StringKey(strings.ToLower(string(b)))
	return called("StringKey.UnmarshalText", string(b))
}

func (k *DecodeKey) UnmarshalText(b []byte) error {
	*k = DecodeKey(len(b))
	return called("DecodeKey.UnmarshalText", string(b))
}

// UnmarshalJSON is preferred to UnmarshalText even for a key, on some toolchains.
func (k *DecodeKey) UnmarshalJSON(b []byte) error {
	*k = ^DecodeKey(len(b))
	return called("DecodeKey.UnmarshalJSON", string(b))
}
