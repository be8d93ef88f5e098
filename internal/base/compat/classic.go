//go:build !(go1.27 && goexperiment.jsonv2)

//nolint:revive // The twins of these names have their comments.
package compat

import "reflect"

// V2 reports whether encoding/json runs on encoding/json/v2.
const V2 = false

// The streaming method sets, or nil if there are none.
var (
	MarshalerTo     reflect.Type
	UnmarshalerFrom reflect.Type
)

// A TypeError has the fields of a json.UnmarshalTypeError, so that a pointer to one converts to the other.
type TypeError struct {
	Value  string
	Type   reflect.Type
	Offset int64
	Struct string
	Field  string
}

// SetCause records the error behind a mismatch, where the type has a field for it.
func SetCause(*TypeError, error) {}

// SyntaxErrorOf converts a tokenizer's error as encoding/json does. It returns nil for others.
func SyntaxErrorOf(error) error { return nil }

// Unquote returns the value of the JSON string s, which must be well-formed UTF-8 and UTF-16.
// Only V2 has this rule.
func Unquote(string) (string, error) { panic("compat: Unquote needs V2") }

// The rest only lets the engines compile. No call comes to it, and the files that end in _v2 document it.

type (
	Options     any
	TextEncoder struct{}
	TextDecoder struct{}
	Reader      struct{}
	Writer      struct{ Options Options }
)

// StandardV2 is empty.
var StandardV2 LibraryV2

const needsV2 = "compat: this needs V2"

func SettingsOf([]Options) (Settings, bool)      { panic(needsV2) }
func (Flags) Options() Options                   { panic(needsV2) }
func (Flags) OptionsV1(bool) Options             { panic(needsV2) }
func (*Reader) Reset([]byte, Options)            { panic(needsV2) }
func (*Reader) PassToken() bool                  { panic(needsV2) }
func (*Reader) PassValue() bool                  { panic(needsV2) }
func (*Reader) Decode(any, ...Options) error     { panic(needsV2) }
func (*Reader) Offset() int                      { panic(needsV2) }
func (*Reader) Place() (int, bool, bool)         { panic(needsV2) }
func (*Writer) Encode(any, bool) ([]byte, error) { panic(needsV2) }
func (*Writer) Start() int                       { panic(needsV2) }
func (*Writer) Size() int                        { panic(needsV2) }
func NewDuplicateNameError(int, string) error    { panic(needsV2) }
func MoveError(error, Place, Place)              { panic(needsV2) }
func Writable(reflect.Type) bool                 { panic(needsV2) }
