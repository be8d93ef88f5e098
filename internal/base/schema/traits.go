package schema

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// Traits say what a type leads to, as JSON.
type Traits uint8

// The traits.
const (
	OptedIn     Traits = 1 << iota // what encoding/json would pass over: a brisk tag, union, mask, Appender or registered text
	HasOptional                    // a brisk.Optional
	UserMethods                    // a method that isn't the standard library's or brisk's
	Dynamic                        // an interface, whose value may have any trait
	HasFormat                      // a struct with Go 1.27's format option
	TooDeep                        // of a value: it is too deep to survey, and very probably a cycle
)

// MayHaveAdditions are the traits with which a value may hold something that encoding/json doesn't know.
const MayHaveAdditions = OptedIn | HasOptional | Dynamic

var traits mem.Memo[Traits]

// TraitsOf returns the traits of t and of every type that it leads to.
func TraitsOf(t reflect.Type) Traits { return traits.Load(t, gatherTraits) }

// pure lists the standard packages whose marshaling methods have no effect but their result.
var pure = []string{"encoding/json", "encoding/json/jsontext", "log/slog", "math/big", "net", "net/netip", "time"}

// IsPure reports whether t's marshaling methods, if it has any, are the standard library's own.
func IsPure(t reflect.Type) bool {
	return slices.Contains(pure, t.PkgPath()) && RegisteredText(t) == nil
}

func gatherTraits(root reflect.Type) (all Traits) {
	for t, enter := range Walk(root) {
		switch {
		case IsFragment(t):
			continue
		case IsMasked(t) || Appends(t, true) || UnionOf(t) != nil || RegisteredText(t) != nil:
			all |= OptedIn
			continue
		case t.Kind() == reflect.Interface:
			all |= Dynamic
		case IsOptional(t):
			all |= HasOptional
		case HasCodecMethods(t) && !IsPure(t):
			all |= UserMethods
		}
		enter(Contents(t)...)
		if t.Kind() == reflect.Struct && !IsOptional(t) {
			all |= structTraits(Resolve(t, JSON), enter)
		}
	}
	return all
}

// structTraits returns the traits that s has by its tags, and enters its fields.
func structTraits(s *Struct, enter func(...reflect.Type)) (all Traits) {
	if s.Err != nil {
		all |= OptedIn
	}
	if s.Format {
		all |= HasFormat
	}
	for _, f := range append(s.Fields, s.CatchAll...) {
		enter(f.Type)
		if f.Options != (Options{}) {
			all |= OptedIn
		}
		if zeroer := Indirect(f.Type); f.OmitZero && AsksIsZero(zeroer) && zeroer != Time && !IsOptional(zeroer) {
			all |= UserMethods
		}
	}
	return all
}

// CheckForeign returns an error if t, which only Go 1.27's own engine handles, has what that would pass over.
// traits are those of t, or of a value of it.
func CheckForeign(t reflect.Type, traits Traits) error {
	if traits&OptedIn != 0 {
		return fmt.Errorf("%v needs encoding/json's own engine, which can't honour the brisk tags, unions, methods or registered types in it", t)
	}
	return nil
}
