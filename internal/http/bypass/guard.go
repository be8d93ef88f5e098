// Package bypass keeps a client from getting around what a type hides or refuses in JSON by picking
// another format. web and Gin's adapter ask its guards before they read or write a value.
package bypass

import (
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// A Guard stands before one format.
type Guard struct {
	name  string
	rules schema.Rules
	// method says what the format calls in place of going through a value of type t.
	method func(t reflect.Type, way schema.Direction) method
	server Server // or nil

	isJSON         bool // so there is nothing to get around, and only generated messages are refused
	numbered       bool // it has just the fields that a tag gives a number
	rows           bool // it calls no method of the outermost struct
	appliesForms   bool // of brisk's format tags
	checksRequired bool
	judgesValues   bool // its callers use CheckValue and CheckDecoded, so a type can be judged by its value

	encoding, decoding mem.Memo[*finding]
	served             mem.Memo[bool]
}

// A finding is what a type alone tells a guard.
type finding struct {
	err error
	// dynamic says that the type leads to a value that needs a look, and fields which of a struct's do.
	dynamic bool
	fields  [][]int
	// byValue says that the type itself is judged by its value. See admits.
	byValue  bool
	admitted atomic.Uint64 // the small integers that have passed, as bits
}

// CheckType returns an error if the format would get around something in t.
func (g *Guard) CheckType(t reflect.Type, way schema.Direction) error { return g.find(t, way).err }

// CheckTarget is CheckType for a pointer that is to be decoded into, and for what that holds if it is an interface.
func (g *Guard) CheckTarget(target any) error {
	if held, ok := target.(*any); ok && held != nil && *held != nil {
		target = *held
	}
	if target == nil {
		return nil
	}
	return g.CheckType(reflect.TypeOf(target), schema.Decoding)
}

func (g *Guard) find(t reflect.Type, way schema.Direction) *finding {
	findings := &g.encoding
	if way == schema.Decoding {
		findings = &g.decoding
	}
	return findings.Load(t, func(t reflect.Type) *finding { return g.examine(t, way) })
}

// has reports whether the format writes and reads a field that its rules resolve.
func (g *Guard) has(f schema.Field) bool { return !g.numbered || f.Named && f.Name != "unknown" }

// examine is find without its memo.
func (g *Guard) examine(t reflect.Type, way schema.Direction) *finding {
	s := search{Guard: g, way: way, root: t}
	if why := s.bypass(t, g.rows); why != "" {
		s.err = fmt.Errorf("brisk: %s is refused for %v, since %s", g.name, t, why)
	} else if s.dynamic && t.Kind() == reflect.Struct {
		for _, f := range schema.Resolve(t, g.rules).Fields {
			if !g.has(f) {
				continue
			}
			inner := search{Guard: g, way: way}
			if inner.bypass(f.Type, false); inner.dynamic {
				s.fields = append(s.fields, f.Index)
			}
		}
	}
	return &s.finding
}
