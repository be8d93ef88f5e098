//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"encoding/json/jsontext"
	"maps"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"unsafe"
)

// This file reads options. They are opaque, and can only be asked for what is known to exist.
// So an option is made again from the answers, and counts as understood only if the two are equal.

var setters = sync.OnceValue(func() map[Flag]func(bool) Options {
	all := map[Flag]func(bool) Options{
		AllowDuplicateNames: jsontext.AllowDuplicateNames,
		AllowInvalidUTF8:    jsontext.AllowInvalidUTF8,
		EscapeForHTML:       jsontext.EscapeForHTML,
		EscapeForJS:         jsontext.EscapeForJS,
		Multiline:           jsontext.Multiline,
	}
	maps.Copy(all, StandardV2.Setters)
	return all
})

// SettingsOf returns what options say, unless one has something that is no Flag.
func SettingsOf(options []Options) (s Settings, ok bool) {
	for _, option := range options {
		if option == nil {
			continue
		}
		next := understand(option)
		if next == nil {
			return s, false
		}
		s.Given, s.On = s.Given|next.Given, s.On&^next.Given|next.On
		if next.Given&withIndent != 0 {
			s.indent = next.indent
		}
		if next.Given&withIndentPrefix != 0 {
			s.prefix = next.prefix
		}
	}
	return s, true
}

// understood has the *Settings of options by their contents, or nil. Texts to indent with are endless, so it has a bound.
var (
	understood    sync.Map
	numUnderstood atomic.Int32
)

const maxUnderstood = 1024

// joinedValue has the type that the result of JoinOptions points to.
var joinedValue = sync.OnceValue(func() any { return reflect.ValueOf(StandardV2.JoinOptions()).Elem().Interface() })

// understand returns the settings of one option, or nil.
func understand(option Options) *Settings {
	var contents any = option
	v := reflect.ValueOf(option)
	if v.Kind() == reflect.Pointer {
		// The options of an encoder change in place, so the key is what they point to. To look it up needs no copy.
		contents = joinedValue()
		if v.Type().Elem() != reflect.TypeOf(contents) || StandardV2.HasFuncs(option) {
			return nil
		}
		(*[2]unsafe.Pointer)(unsafe.Pointer(&contents))[1] = v.UnsafePointer()
	}
	if known, ok := understood.Load(contents); ok {
		return known.(*Settings)
	}
	s := interrogate(option)
	if numUnderstood.Load() < maxUnderstood {
		numUnderstood.Add(1)
		understood.Store(reflect.Indirect(v).Interface(), s)
	}
	return s
}

// interrogate is understand without the cache.
func interrogate(option Options) *Settings {
	s := new(Settings)
	for flag, setter := range setters() {
		on, given := StandardV2.GetBool(option, setter)
		if given {
			s.Given |= flag
		}
		if on {
			s.On |= flag
		}
	}
	if indent, given := StandardV2.GetText(option, jsontext.WithIndent); given {
		s.indent, s.Given = indent, s.Given|withIndent
	}
	if prefix, given := StandardV2.GetText(option, jsontext.WithIndentPrefix); given {
		s.prefix, s.Given = prefix, s.Given|withIndentPrefix
	}
	// DefaultOptionsV2 turns off many options that are no Flag.
	for _, base := range []Flag{0, defaultOptionsV2} {
		s.Given |= base
		if reflect.DeepEqual(s.options(), StandardV2.JoinOptions(option)) {
			return s
		}
	}
	return nil
}

// options is the inverse of SettingsOf.
func (s *Settings) options() Options {
	var all []Options
	if s.Given&defaultOptionsV2 != 0 {
		all = append(all, StandardV2.DefaultOptionsV2())
	}
	if s.Given&withIndent != 0 {
		all = append(all, jsontext.WithIndent(s.indent))
	}
	if s.Given&withIndentPrefix != 0 {
		all = append(all, jsontext.WithIndentPrefix(s.prefix))
	}
	for flag, setter := range setters() {
		if s.Given&flag != 0 {
			all = append(all, setter(s.Has(flag)))
		}
	}
	return StandardV2.JoinOptions(all...)
}

// Options returns the options that f stands for, with no text to indent with.
func (f Flags) Options() Options { return (&Settings{Flags: f}).options() }

// OptionsV1 returns the options of encoding/json, with those that f gives in their place.
// useNumber is the method of its Decoder.
func (f Flags) OptionsV1(useNumber bool) Options {
	base := StandardV2.DefaultOptionsV1()
	if useNumber {
		// That option has no exported name, but a method is shown it.
		var spy optionSpy
		dec := NewDecoder(strings.NewReader("0"))
		dec.UseNumber()
		_ = dec.Decode(&spy) //nolint:staticcheck // it has a method of v2, which can't fail
		base = spy.seen
	}
	return StandardV2.JoinOptions(base, f.Options())
}

// An optionSpy keeps the options that it is decoded with.
type optionSpy struct {
	seen  Options
	inner bool
}

func (s *optionSpy) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	if s.inner {
		return dec.SkipValue()
	}
	// The options say that a method is running, which forbids Reset, until any method returns.
	err := StandardV2.UnmarshalDecode(dec, &optionSpy{inner: true})
	s.seen = StandardV2.JoinOptions(dec.Options())
	return err
}
