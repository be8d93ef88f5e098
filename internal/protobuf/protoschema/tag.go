package protoschema

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A Tag is what the key "proto" says about a numbered field.
type Tag struct {
	Number      int
	Encoding    Encoding // of the values that the field holds
	KeyEncoding Encoding // of a map's keys
	Unpacked    bool
	Oneof       string
}

// An Encoding is a way to write a scalar, by the name of its tag option. The usual one has none.
type Encoding string

const (
	zigzag Encoding = "zigzag"
	fixed  Encoding = "fixed"
	enum   Encoding = "enum"
	text   Encoding = "text"
)

func parseTag(text string) (t Tag, err error) {
	parts := strings.Split(text, ",")
	if t.Number, err = parseNumber(parts[0]); err != nil {
		return t, err
	}
	if t.Number >= firstInternal && t.Number <= lastInternal {
		return t, fmt.Errorf("Protobuf reserves the numbers from %d to %d", firstInternal, lastInternal)
	}
	for _, option := range parts[1:] {
		var repeated bool
		switch name, value, _ := strings.Cut(option, "="); {
		case option == "zigzag" || option == "fixed" || option == "enum" || option == "text":
			repeated, t.Encoding = t.Encoding != "", Encoding(option)
		case option == "key=zigzag" || option == "key=fixed" || option == "key=text":
			repeated, t.KeyEncoding = t.KeyEncoding != "", Encoding(value)
		case option == "unpacked":
			repeated, t.Unpacked = t.Unpacked, true
		case name == "oneof" && isIdentifier(value):
			repeated, t.Oneof = t.Oneof != "", value
		case name == "oneof":
			return t, errors.New("oneof takes a name of ASCII letters, digits and underscores, as in oneof=contact")
		default:
			return t, fmt.Errorf("unknown option %q; there are zigzag, fixed, enum, text, unpacked, key=zigzag, key=fixed, key=text and oneof=NAME", option)
		}
		if repeated {
			return t, fmt.Errorf("the option %q follows another of its sort", option)
		}
	}
	return t, nil
}

func parseNumber(text string) (int, error) {
	n, err := strconv.ParseUint(text, 10, 32)
	if err != nil || n < 1 || n > MaxNumber {
		return 0, fmt.Errorf("%q is not a field number, which is from 1 to %d", text, MaxNumber)
	}
	return int(n), nil
}

// parseRanges reads a list such as "4,7-9".
func parseRanges(list string) (ranges []Range, err error) {
	for item := range strings.SplitSeq(list, ",") {
		first, last, two := strings.Cut(item, "-")
		if !two {
			last = first
		}
		var r Range
		if r.First, err = parseNumber(first); err != nil {
			return nil, err
		}
		if r.Last, err = parseNumber(last); err != nil {
			return nil, err
		}
		if r.Last < r.First {
			return nil, fmt.Errorf("the range %s is empty", item)
		}
		ranges = append(ranges, r)
	}
	return ranges, nil
}

func isIdentifier(s string) bool {
	for i, c := range s {
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return s != ""
}
