//go:build go1.27 && goexperiment.jsonv2

// Package json is a faster [encoding/json/v2], for Go 1.27. To use it, change the import path:
//
//	import "github.com/brisk-go/brisk/encoding/json/v2"
//
// It has the whole API, and gives the same bytes, values and errors. Its options, errors and interfaces
// are the standard package's own, and it works with the standard [encoding/json/jsontext]. So the two
// packages mix freely in one program. The standard package documents what each name does.
//
// [Marshal], [MarshalWrite], [Unmarshal] and [UnmarshalRead] run on brisk's engines. A value or an option that
// those don't take goes to the standard package, at its speed. No method of yours is called twice.
//
// brisk's additions to encoding/json, such as its struct tags and unions, have no effect here.
package json
