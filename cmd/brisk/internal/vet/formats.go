package vet

import (
	"slices"

	"github.com/brisk-go/brisk/internal/base/format"
)

// Every format names its calls alike, so the checks list verbs and get the calls of all formats.

// callsOf names the given functions or methods, as nameOf does, in the packages of each of formats.
// A name that a package lacks matches no call.
func callsOf(formats []*format.Format, verbs ...string) (names []string) {
	for _, f := range formats {
		for _, pkg := range []string{f.Package, f.Standard} {
			if pkg == "" {
				continue
			}
			for _, verb := range verbs {
				names = append(names, pkg+"."+verb)
			}
		}
	}
	return names
}

func formatsWhere(keep func(*format.Format) bool) []*format.Format {
	return slices.DeleteFunc(slices.Clone(format.All), func(f *format.Format) bool { return !keep(f) })
}

var untypedFormats = formatsWhere(func(f *format.Format) bool { return f.Untyped })

// encodeVerbs and decodeVerbs give the index of each call's value, or -1 for all its arguments.
var (
	encodeVerbs = map[string]int{
		"Marshal": 0, "MarshalIndent": 0, "Append": 1, "Size": 0, "Write": 1,
		"Encoder.Encode": 0, "Encoder.EncodeElement": 0, "Prewarm": -1,
		"MarshalWrite": 1, "MarshalEncode": 1,
	}
	decodeVerbs = map[string]int{"Unmarshal": 1, "Merge": 1, "Decoder.Decode": 0, "UnmarshalRead": 1, "UnmarshalDecode": 1}
)

// valuesOf is callsOf for verbs with the index of their value, which it keeps.
func valuesOf(verbs map[string]int, formats ...*format.Format) map[string]int {
	indexes := map[string]int{}
	for verb, index := range verbs {
		for _, name := range callsOf(formats, verb) {
			indexes[name] = index
		}
	}
	return indexes
}
