package compat

import (
	"io"
	"reflect"
)

// A LibraryV2 is the engines' way to encoding/json/v2. [StandardV2] is the only one.
// Its functions are that package's own, and never lead back to an engine.
type LibraryV2 struct {
	Marshal         func(v any, options ...Options) ([]byte, error)
	MarshalWrite    func(w io.Writer, v any, options ...Options) error
	MarshalEncode   func(enc *TextEncoder, v any, options ...Options) error
	Unmarshal       func(data []byte, v any, options ...Options) error
	UnmarshalRead   func(r io.Reader, v any, options ...Options) error
	UnmarshalDecode func(dec *TextDecoder, v any, options ...Options) error

	JoinOptions      func(options ...Options) Options
	DefaultOptionsV1 func() Options
	DefaultOptionsV2 func() Options
	// Setters has the function that makes each option which jsontext lacks.
	Setters map[Flag]func(bool) Options
	GetBool func(options Options, setter func(bool) Options) (value, present bool)
	GetText func(options Options, setter func(string) Options) (value string, present bool)
	// HasFuncs reports whether joined options have Marshalers or Unmarshalers.
	HasFuncs func(options Options) bool

	// SemanticErrorOf returns the fields of err if it is a SemanticError itself, and otherwise nil ones.
	SemanticErrorOf func(err error) ErrorFields
}

// ErrorFields point to the fields of a SemanticError, or of a jsontext.SyntacticError, which has no GoType.
type ErrorFields struct {
	ByteOffset  *int64
	JSONPointer *string
	GoType      *reflect.Type
}

// A Flag is an option of encoding/json/v2 or jsontext that the engines know, or a set of them.
type Flag uint32

// The flags, which have the names of their options.
const (
	AllowDuplicateNames Flag = 1 << iota
	AllowInvalidUTF8
	EscapeForHTML
	EscapeForJS
	Multiline
	Deterministic
	FormatDurationAsNano
	FormatNilMapAsNull
	FormatNilSliceAsNull
	MatchCaseInsensitiveNames
	OmitZeroStructFields
	RejectUnknownMembers
	StringifyNumbers

	// These are only ever given, and never on.
	withIndent
	withIndentPrefix
	defaultOptionsV2
)

// Flags are options without their arguments of text. A method can tell one that is off from one that wasn't given.
type Flags struct{ Given, On Flag }

// Has reports whether any of flags is on.
func (f Flags) Has(flags Flag) bool { return f.On&flags != 0 }

// Settings are all that some options say.
type Settings struct {
	Flags
	indent, prefix string
}

// Layout returns what the lines of Multiline output start with.
func (s *Settings) Layout() (prefix, indent string) {
	if s.Given&withIndent == 0 {
		return s.prefix, "\t"
	}
	return s.prefix, s.indent
}

// Rename makes a SemanticError about the type of a stub be about t.
func Rename(err error, stub, t reflect.Type) error {
	if goType := StandardV2.SemanticErrorOf(err).GoType; goType != nil && *goType == stub {
		*goType = t
	}
	return err
}

// A Place is where a value lies in some output.
type Place struct {
	Offset  int
	Pointer string
	InArray bool
}
