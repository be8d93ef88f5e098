package jsonroute

import (
	"fmt"
	"reflect"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// A Shadow is a json.Shadow, which documents its first fields.
type Shadow struct {
	Rate    float64
	Report  func(Difference)
	Values  bool
	Methods bool
	// Counted, if it is set, is called once a call with standard settings has been counted, and any difference reported.
	Counted func()
}

// A Difference is the layout of a json.Difference.
type Difference struct {
	Call            string
	Type            reflect.Type
	Pointer         string
	Reason          string
	Brisk, Standard string
}

// String returns the difference as one line.
func (d Difference) String() string {
	text := fmt.Sprintf("%s of %v, at %q: %s", d.Call, d.Type, d.Pointer, d.Reason)
	if d.Brisk != "" || d.Standard != "" {
		text += fmt.Sprintf(": brisk has %q, encoding/json %q", d.Brisk, d.Standard)
	}
	return text
}

// Counts is the layout of a json.ShadowCounts.
type Counts struct {
	Compared, ComparedWithStandIns                                             uint64
	SkippedForMethod, SkippedForSettings, SkippedForAdditions, SkippedForDepth uint64
}

// CountShadowed returns the counts since the program started.
func CountShadowed() Counts {
	return Counts{
		Compared:             counts.compared.Load(),
		ComparedWithStandIns: counts.standIns.Load(),
		SkippedForMethod:     counts.method.Load(),
		SkippedForSettings:   counts.settings.Load(),
		SkippedForAdditions:  counts.additions.Load(),
		SkippedForDepth:      counts.depth.Load(),
	}
}

var counts struct{ compared, standIns, method, settings, additions, depth atomic.Uint64 }

func (r *route) counted() {
	if r.Counted != nil {
		r.Counted()
	}
}

// needsStandIns reports whether checking a value with the given traits would run methods that it mustn't.
func (r *route) needsStandIns(traits schema.Traits) bool {
	return !r.Methods && traits&schema.UserMethods != 0
}

// check reports what compare finds. A panic there is a finding too, and never reaches the caller.
func (r *route) check(call string, v any, compare func() *jsonshadow.Finding) {
	defer r.counted()
	f := func() (f *jsonshadow.Finding) {
		defer func() {
			if p := recover(); p != nil {
				f = &jsonshadow.Finding{Reason: "the shadow call panicked", Standard: fmt.Sprint(p)}
			}
		}()
		return compare()
	}()
	if f == nil {
		return
	}
	d := Difference{Call: call, Type: reflect.TypeOf(v), Pointer: f.BlindPath, Reason: f.Reason}
	if r.Values {
		d.Pointer, d.Brisk, d.Standard = f.Path, f.Own, f.Standard
	}
	r.Report(d)
}
