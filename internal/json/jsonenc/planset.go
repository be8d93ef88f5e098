package jsonenc

import (
	"github.com/brisk-go/brisk/internal/base/compat"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/base/simd"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Options are departures from what encoding/json writes.
type Options uint8

// The options.
const (
	RawHTML    Options = 1 << iota // leave <, > and & alone
	Unsorted                       // write the members of a map in any order
	NilAsEmpty                     // write a nil slice or map as an empty one
)

// A Style is a set of options, with the plans that were compiled for it.
type Style struct {
	options Options
	escapes *simd.Escapes
	raw     jsonscan.Escaping // for what marshalers return
	roots   mem.TypeCache[root]
	store   store
}

var styles [2 * NilAsEmpty]Style

// StyleOf returns the Style with the given options.
func StyleOf(o Options) *Style { return &styles[o%Options(len(styles))] }

func init() {
	invalid := `\ufffd`
	if compat.V2 {
		invalid = "\ufffd"
	}
	html, plain := simd.NewEscapes(true, invalid), simd.NewEscapes(false, invalid)
	for o := range Options(len(styles)) {
		s := &styles[o]
		if s.options, s.escapes, s.raw = o, html, jsonscan.HTML|jsonscan.Separators; o&RawHTML != 0 {
			s.escapes, s.raw = plain, jsonscan.Always()
		}
	}
}

// A store holds plans, under compiling.
type store struct {
	plans  map[planKey]*plan
	tables map[planKey]*table
}

// storeOf returns the place for plans with the given mask. A mask keeps its own, so they go with it.
func (s *Style) storeOf(mask *schema.Mask) *store {
	st := &s.store
	if mask != nil {
		found, _ := mask.Plans.LoadOrStore(s, new(store))
		st = found.(*store)
	}
	if st.plans == nil {
		st.plans, st.tables = map[planKey]*plan{}, map[planKey]*table{}
	}
	return st
}
