// Package jsonroute has the calls that encoding/json has too, and decides who serves each: the
// engine, the standard code as a way back, or both, so that their results can be compared.
package jsonroute

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// SetShadow is json.SetShadow.
func SetShadow(s Shadow) { reroute(func(r *route) { r.Shadow = s }) }

// UseStandard is json.UseStandard.
func UseStandard(on bool) { reroute(func(r *route) { r.standard = on }) }

// Active reports whether any call may go elsewhere than straight to the engine.
func Active() bool { return rollout.Load() != nil }

// A route is what happens to calls besides brisk's own work.
type route struct {
	Shadow
	standard bool
}

// rollout is nil while there is nothing to do, which is all that a call then has to find out.
var rollout atomic.Pointer[route]

var settings struct {
	sync.Mutex
	route
}

func reroute(change func(*route)) {
	settings.Lock()
	defer settings.Unlock()
	change(&settings.route)
	if r := settings.route; r.standard || r.Rate > 0 && r.Report != nil {
		rollout.Store(&r)
	} else {
		rollout.Store(nil)
	}
	jsonshadow.Routed.Store(rollout.Load() != nil)
	jsonshadow.Standard.Store(settings.standard)
}

// picks reports whether r may have a part in a call, given whether its settings are standard.
func (r *route) picks(standardSettings bool) bool {
	if !r.standard && rand.Float64() >= r.Rate {
		return false
	}
	return standardSettings || r.skip(&counts.settings)
}

// admits reports whether encoding/json can take a value with the given traits.
func (r *route) admits(traits schema.Traits) bool {
	switch {
	case traits&(schema.OptedIn|schema.HasOptional) != 0:
		return r.skip(&counts.additions)
	case traits&schema.TooDeep != 0: // on some cycles encoding/json never returns
		return r.skip(&counts.depth)
	}
	return true
}

// skip counts a call that isn't shadowed for the given reason, and returns false.
func (r *route) skip(reason *atomic.Uint64) bool {
	if !r.standard {
		reason.Add(1)
	}
	return false
}
