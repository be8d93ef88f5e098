package csvcodec

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// gocsv and csvutil read the tag csv too. Whatever it says to them is honoured here, or refused.

// A columnTag is what a field's csv tag says beyond what package schema reads of it.
type columnTag struct {
	name      string
	aliases   []string
	fallback  string // the text of default=
	omitEmpty bool
}

func parseTag(f reflect.StructField) (tag columnTag, _ error) {
	text := f.Tag.Get(format.CSV.Rules.Key)
	if text == "-" {
		return tag, nil
	}
	if _, ok := f.Tag.Lookup("csv[]"); ok {
		return tag, errors.New("the tag csv[] is not supported: give each column a field")
	}
	words := strings.Split(text, ",")
	tag.name = words[0]
	for _, word := range words[1:] {
		word = strings.TrimSpace(word)
		fallback, isDefault := strings.CutPrefix(word, "default=")
		switch {
		case word == "":
		case tag.name == "-":
			return tag, errors.New(`the name "-" with options would be a column: write "-" alone to leave it out`)
		case word == "omitzero", word == "string":
		case word == "omitempty":
			tag.omitEmpty = true
		case isDefault:
			tag.fallback = fallback
		case word == "inline":
			if !f.Anonymous || tag.name != "" {
				return tag, errors.New("the option inline is not supported: embed the struct, with the whole names in its own tags")
			}
		case word == "required":
			return tag, errors.New(`the option required belongs in the tag brisk`)
		case word == "partial", strings.Contains(word, "="):
			return tag, fmt.Errorf("the option %s is not supported", word)
		default:
			tag.aliases = append(tag.aliases, word)
		}
	}
	return tag, nil
}

// A fieldsUnmarshaler is a row that gocsv fills by a method.
type fieldsUnmarshaler interface {
	UnmarshalCSVWithFields(key, value string) error
}

// checkStruct returns an error for what would be passed over in t or a struct that it embeds.
func checkStruct(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	if schema.Has(t, reflect.TypeFor[fieldsUnmarshaler]()) {
		return fmt.Errorf("csv: %v has the method UnmarshalCSVWithFields, which is not supported: give its fields UnmarshalCSV", t)
	}
	owners := map[string]string{}
	for f := range t.Fields() {
		if !f.IsExported() && !f.Anonymous {
			continue
		}
		tag, err := parseTag(f)
		if other, taken := owners[tag.name]; taken && tag.name != "" {
			err = fmt.Errorf("%s has the name %q too: for columns of one name, use WithHeader(false) and WithHeaderLine(2)", other, tag.name)
		}
		if err != nil {
			return fmt.Errorf("csv: the field %s of %v: %w", f.Name, t, err)
		}
		owners[tag.name] = f.Name
		if inner := schema.Indirect(f.Type); f.Anonymous && inner.Kind() == reflect.Struct && tag.name == "" && f.Tag.Get(format.CSV.Rules.Key) != "-" {
			if err := checkStruct(inner, seen); err != nil {
				return err
			}
		}
	}
	return nil
}
