// Package msgpackwire is MessagePack as bytes: it reads and writes single tokens, finds the end
// of a value, and says where in a message an offset lies. It knows no Go types.
package msgpackwire

import "math"

// The first bytes of values. A Fix form holds its length in its low bits.
const (
	FixMap   = 0x80
	FixArray = 0x90
	FixStr   = 0xa0
	NilByte  = 0xc0
	False    = 0xc2
	True     = 0xc3
	Bin8     = 0xc4
	Ext8     = 0xc7
	Single   = 0xca
	Double   = 0xcb
	Uint8    = 0xcc
	Uint64   = 0xcf
	Int8     = 0xd0
	FixExt1  = 0xd4
	FixExt4  = 0xd6
	FixExt8  = 0xd7
	Str8     = 0xd9
	Array16  = 0xdc
	Map16    = 0xde
	NegFix   = 0xe0
)

const (
	// MaxFixStr is the greatest length of a string that fits in its first byte.
	MaxFixStr = 31
	// MaxFixCount is the same for an array or a map.
	MaxFixCount = 15
	// MaxLength is the greatest length of anything.
	MaxLength = math.MaxUint32
	// MaxDepth is how deep arrays and maps may nest.
	MaxDepth = 10000
)

// Undefined is how libraries for JavaScript write its value of that name: one zero in an extension of type 0.
const Undefined = "\xd4\x00\x00"

// A Kind is the sort of a token, whatever its width.
type Kind uint8

// The kinds. Those from Str on have a payload.
const (
	Invalid   Kind = iota // the byte 0xc1
	Truncated             // the input ends within the token
	Nil
	Bool
	Uint // any integer from zero up
	Negative
	Float
	Array
	Map
	Str
	Bin
	Ext
)

var kindNames = [...]string{
	Invalid: "an invalid byte", Truncated: "the end of the input", Nil: "nil", Bool: "a boolean",
	Uint: "an integer", Negative: "an integer", Float: "a float", Array: "an array", Map: "a map",
	Str: "a string", Bin: "binary data", Ext: "an extension",
}

// String names k as part of a sentence.
func (k Kind) String() string { return kindNames[k] }

// A Token is a whole scalar, or the header of an array or map.
type Token struct {
	Kind Kind
	// Bits is a boolean as 0 or 1, an integer, the bits of a float64, the number of elements
	// or members, or the length of a payload. If the token is Truncated, it is the least
	// number of bytes that it has.
	Bits uint64
	End  int
}

// IsText reports whether t is a Str or a Bin, which older writers don't tell apart.
func (t Token) IsText() bool { return t.Kind == Str || t.Kind == Bin }

// IsInteger reports whether t is a Uint or a Negative.
func (t Token) IsInteger() bool { return t.Kind == Uint || t.Kind == Negative }

// Payload returns the contents of a Str, Bin or Ext, with no spare capacity.
func (t Token) Payload(data []byte) []byte { return data[t.End-int(t.Bits) : t.End : t.End] }

// ExtType returns the type of an Ext.
func (t Token) ExtType(data []byte) int8 { return int8(data[t.End-int(t.Bits)-1]) }

// Children returns the number of values that follow as part of t.
func (t Token) Children() uint64 {
	switch t.Kind {
	case Array:
		return t.Bits
	case Map:
		return 2 * t.Bits
	}
	return 0
}

// A form is what a first byte says: a number follows in width bytes, or else it is bits.
type form struct {
	kind        Kind
	width, bits uint8
}

var forms = func() (all [256]form) {
	for n := range uint8(FixMap) {
		all[n] = form{Uint, 0, n}
	}
	for n := range uint8(MaxFixStr + 1) {
		all[FixStr+n], all[NegFix+n] = form{Str, 0, n}, form{Negative, 0, NegFix + n}
	}
	for n := range uint8(MaxFixCount + 1) {
		all[FixMap+n], all[FixArray+n] = form{Map, 0, n}, form{Array, 0, n}
	}
	all[NilByte], all[False], all[True] = form{Nil, 0, 0}, form{Bool, 0, 0}, form{Bool, 0, 1}
	doubling := func(first int, kind Kind, width uint8, count int) {
		for k := range count {
			all[first+k] = form{kind, width << k, 0}
		}
	}
	doubling(Bin8, Bin, 1, 3)
	doubling(Ext8, Ext, 1, 3)
	doubling(Str8, Str, 1, 3)
	doubling(Single, Float, 4, 2)
	doubling(Uint8, Uint, 1, 4)
	doubling(Int8, Negative, 1, 4)
	doubling(Array16, Array, 2, 2)
	doubling(Map16, Map, 2, 2)
	for k := range 5 {
		all[FixExt1+k] = form{Ext, 0, 1 << k}
	}
	return all
}()

// Next reads the token at i, which may lie beyond the end of data.
func Next(data []byte, i int) Token {
	if i >= len(data) {
		return Token{Truncated, 1, i}
	}
	f := forms[data[i]]
	t := Token{f.kind, uint64(f.bits), i + 1 + int(f.width)}
	if t.End > len(data) {
		return Token{Truncated, uint64(t.End - i), i}
	}
	for _, b := range data[i+1 : t.End] {
		t.Bits = t.Bits<<8 | uint64(b)
	}
	switch {
	case t.Kind >= Str:
		size := t.Bits
		if t.Kind == Ext {
			size++
		}
		if size > uint64(len(data)-t.End) {
			return Token{Truncated, uint64(t.End-i) + size, i}
		}
		t.End += int(size)
	case t.Kind == Negative:
		spare := 64 - 8*max(f.width, 1)
		if t.Bits = uint64(int64(t.Bits<<spare) >> spare); int64(t.Bits) >= 0 {
			t.Kind = Uint
		}
	case t.Kind == Float && f.width == 4:
		t.Bits = math.Float64bits(float64(math.Float32frombits(uint32(t.Bits))))
	}
	return t
}
