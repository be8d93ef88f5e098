package jsonroute

import (
	"io"
	"sync"

	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// This file has the calls of encoding/json/v2. Each gives the standard library a copy of its options,
// which keeps the caller's list on the stack.

// engines serve one set of options.
type engines struct {
	encoding *jsonenc.PlansV2
	decoding *jsondec.PlansV2
}

var (
	enginesByFlags sync.Map
	defaultEngines = sync.OnceValue(func() *engines { return enginesFor(compat.Flags{}) })
)

func enginesFor(flags compat.Flags) *engines {
	found, ok := enginesByFlags.Load(flags)
	if !ok {
		found, _ = enginesByFlags.LoadOrStore(flags, &engines{jsonenc.NewPlansV2(flags), jsondec.NewPlansV2(flags)})
	}
	return found.(*engines)
}

// enginesOf returns the engines for a call with the given options, or nil if it is the standard library's.
func enginesOf(options []compat.Options, s *compat.Settings) *engines {
	if jsonshadow.Standard.Load() {
		return nil
	}
	if len(options) == 0 {
		return defaultEngines()
	}
	var known bool
	*s, known = compat.SettingsOf(options)
	if !known {
		return nil
	}
	return enginesFor(s.Flags)
}

// MarshalV2 is the Marshal of encoding/json/v2.
func MarshalV2(v any, options []compat.Options) ([]byte, error) {
	var s compat.Settings
	if e := enginesOf(options, &s); e != nil {
		if out, done, err := e.encoding.Marshal(v, &s); done {
			return out, err
		}
	}
	return compat.StandardV2.Marshal(v, copyOf(options)...)
}

// MarshalWriteV2 is the MarshalWrite of encoding/json/v2.
func MarshalWriteV2(w io.Writer, v any, options []compat.Options) error {
	var s compat.Settings
	if e := enginesOf(options, &s); e != nil {
		if done, err := e.encoding.MarshalWrite(w, v, &s); done {
			return err
		}
	}
	return compat.StandardV2.MarshalWrite(w, v, copyOf(options)...)
}

// UnmarshalV2 is the Unmarshal of encoding/json/v2.
func UnmarshalV2(data []byte, v any, options []compat.Options) error {
	if e := enginesOf(options, new(compat.Settings)); e != nil {
		return e.decoding.Unmarshal(data, v)
	}
	return compat.StandardV2.Unmarshal(data, v, copyOf(options)...)
}

// UnmarshalReadV2 is the UnmarshalRead of encoding/json/v2.
func UnmarshalReadV2(r io.Reader, v any, options []compat.Options) error {
	if e := enginesOf(options, new(compat.Settings)); e != nil {
		return e.decoding.UnmarshalRead(r, v)
	}
	return compat.StandardV2.UnmarshalRead(r, v, copyOf(options)...)
}

func copyOf(options []compat.Options) []compat.Options {
	return append([]compat.Options(nil), options...)
}
