package convert

import (
	"strconv"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A cellKind is how the cells of a CSV column become the JSON of its field in a message.
type cellKind int

const (
	textCell   cellKind = iota
	numberCell          // read as --infer does, which knows decimal commas
	boolCell
	enumCell   // a name or a number
	nestedCell // JSON, or the text of a type such as Timestamp
)

// cellKindOf returns the kind of the column that has a name.
func (o *ProtobufOptions) cellKindOf(name string) cellKind {
	fields := o.Message.Fields()
	field := fields.ByJSONName(name)
	if field == nil {
		field = fields.ByTextName(name)
	}
	switch {
	case field == nil:
		return textCell
	case field.Cardinality() == protoreflect.Repeated:
		return nestedCell
	case field.Message() != nil && field.Message().ParentFile().Path() == "google/protobuf/wrappers.proto":
		field = field.Message().Fields().Get(0)
	}
	switch field.Kind() {
	case protoreflect.StringKind, protoreflect.BytesKind:
		return textCell
	case protoreflect.BoolKind:
		return boolCell
	case protoreflect.EnumKind:
		return enumCell
	case protoreflect.MessageKind, protoreflect.GroupKind:
		return nestedCell
	}
	return numberCell
}

// retype mends a token that inference has made of cell. What doesn't suit k stays, for the sink to refuse.
func (k cellKind) retype(t *tokens.Token, cell string) {
	switch k {
	case numberCell:
		if cell == "NaN" { // which other tables have for a blank
			*t = tokens.Token{Kind: tokens.String, Text: cell}
		}
	case boolCell:
		if on, err := strconv.ParseBool(t.Text); err == nil {
			*t = tokens.Token{Kind: tokens.Bool, Text: strconv.FormatBool(on)}
		}
	case enumCell:
		if n, err := strconv.Atoi(t.Text); err == nil {
			*t = tokens.Token{Kind: tokens.Number, Text: strconv.Itoa(n)}
		}
	case nestedCell:
		if (strings.HasPrefix(t.Text, "{") || strings.HasPrefix(t.Text, "[")) && jsonscan.Valid([]byte(t.Text)) {
			// On one line, so that an error's column finds its place. JSON has line ends only between tokens.
			*t = tokens.Token{Kind: tokens.Verbatim, Text: strings.ReplaceAll(t.Text, "\n", " ")}
		}
	}
	if k != textCell && t.Kind == tokens.String && t.Text == "" {
		*t = tokens.Token{Kind: tokens.Null, Text: "null"}
	}
}
