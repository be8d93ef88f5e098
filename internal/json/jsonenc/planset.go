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

// A PlanSet is a set of options, with the plans that were compiled for it.
type PlanSet struct {
	options    Options
	escapes    *simd.Escapes
	raw        jsonscan.Escaping // for what marshalers return
	boxedPlans mem.TypeCache[boxedPlan]
	store      planStore
	writers    writers
	v2         *PlansV2 // that the set belongs to, if any

	namelessPlans mem.TypeCache[boxedPlan] // see namelessPlanOf
}

// planSets has an element for each combination of Options.
var planSets [2 * NilAsEmpty]PlanSet

// PlansFor returns the PlanSet with the given options.
func PlansFor(o Options) *PlanSet { return &planSets[o%Options(len(planSets))] }

func init() {
	invalid := `\ufffd`
	if compat.V2 {
		invalid = "\ufffd"
	}
	html, plain := simd.NewEscapes(true, invalid), simd.NewEscapes(false, invalid)
	for o := range Options(len(planSets)) {
		s := &planSets[o]
		s.options, s.writers.options = o, o.optionsV1
		if o&RawHTML != 0 {
			s.escapes, s.raw = plain, jsonscan.Always()
		} else {
			s.escapes, s.raw = html, jsonscan.HTML|jsonscan.Separators
		}
	}
}

// A planStore holds plans, under compiling.
type planStore struct {
	byKey map[planKey]*plan
	maps  map[planKey]*mapPlan
}

// storeOf returns the place for plans with the given mask. A mask keeps its own, so they go with it.
func (s *PlanSet) storeOf(mask *schema.Mask) *planStore {
	st := &s.store
	if mask != nil {
		found, _ := mask.Plans.LoadOrStore(s, new(planStore))
		st = found.(*planStore)
	}
	if st.byKey == nil {
		st.byKey, st.maps = map[planKey]*plan{}, map[planKey]*mapPlan{}
	}
	return st
}
