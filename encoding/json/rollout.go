package json

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync"
	"sync/atomic"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
	"github.com/brisk-go/brisk/internal/json/jsonshadow"
)

// A Shadow says how to check brisk against encoding/json in a running program; see [SetShadow].
type Shadow struct {
	// Rate is the share of calls to check, from 0 to 1.
	Rate float64
	// Report is given each difference, on the goroutine of the call.
	Report func(Difference)
	// Values lets reports have parts of the payload: values, the keys of maps, and error messages.
	Values bool
	// Methods lets the check run marshaling methods of your own again. Without it, both libraries
	// work on a copy of the message in which something else stands in for each value with such a method.
	Methods bool
}

// A Difference is the first place where the results of brisk and encoding/json differ in a call.
type Difference struct {
	Call    string       // such as "Marshal" or "Decode"
	Type    reflect.Type // of the value or target, if the call has one
	Pointer string       // a JSON Pointer; without Shadow.Values it has * for each key of a map
	Reason  string       // what differs, with nothing of the payload
	// Brisk and Standard show what each has there. They are empty without Shadow.Values.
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

// SetShadow makes a share of all calls in the program run encoding/json too, and report any
// difference. Callers still get brisk's results. The zero Shadow turns that off.
//
// It covers the calls that [UseStandard] does. [CountShadowed] says how many it has compared and skipped.
func SetShadow(s Shadow) { reroute(func(r *route) { r.Shadow = s }) }

// ShadowCounts says what has become of the calls that [Shadow.Rate] has picked. Each is in one count.
type ShadowCounts struct {
	Compared             uint64 // in full
	ComparedWithStandIns uint64 // but for the values that have methods of your own; see [Shadow.Methods]

	SkippedForMethod    uint64 // the whole message has such a method
	SkippedForSettings  uint64 // encoding/json lacks a limit or setting of the Config
	SkippedForAdditions uint64 // it lacks a brisk tag, union, mask, Optional or Appender of the value
	SkippedForDepth     uint64 // the value is too deep to tell from a cycle
}

// CountShadowed returns the counts since the program started.
func CountShadowed() ShadowCounts {
	return ShadowCounts{
		Compared:             counts.compared.Load(),
		ComparedWithStandIns: counts.standIns.Load(),
		SkippedForMethod:     counts.method.Load(),
		SkippedForSettings:   counts.settings.Load(),
		SkippedForAdditions:  counts.additions.Load(),
		SkippedForDepth:      counts.depth.Load(),
	}
}

var counts struct{ compared, standIns, method, settings, additions, depth atomic.Uint64 }

// UseStandard says whether the calls of the whole program go to encoding/json, as a way back
// that needs no release. It may be called at any time, and suspends shadowing.
//
// A call stays with brisk unless encoding/json has its exact equivalent, so no limit, other
// setting of a [Config], mask, brisk tag, union, Optional or [Appender] is ever dropped.
// A [Decoder] still finds the end of each value itself, and its tokens.
func UseStandard(on bool) { reroute(func(r *route) { r.standard = on }) }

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

func encodesAsStandard(o jsonenc.Options) bool { return o&^jsonenc.RawHTML == 0 }

// decodesAsStandard takes the flags that the call has in encoding/json too.
func decodesAsStandard(o *jsondec.Options, shared jsondec.Flags) bool {
	return *o == jsondec.Options{Flags: o.Flags & (shared | jsondec.SharedBlocks)}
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

// takes reports whether r has a part in a call that encodes v, given whether its settings are standard.
func (r *route) takes(v any, standardSettings bool) bool {
	return r.picks(standardSettings) && r.admits(schema.Survey(v))
}

// needsStandIns reports whether checking a value with the given traits would run methods that it mustn't.
func (r *route) needsStandIns(traits schema.Traits) bool {
	return !r.Methods && traits&schema.UserMethods != 0
}

func (r *route) encode(call string, o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	if r.standard || !r.needsStandIns(schema.Survey(v)) {
		return r.produce(call, v,
			func() ([]byte, error) { return encodeByBrisk(o, v, layout) },
			func() ([]byte, error) { return encodeByStandard(o, v, layout) })
	}
	text, err := encodeByBrisk(o, v, layout)
	r.check(call, v, func() *jsonshadow.Finding {
		if jsonshadow.Encoding.Hides(reflect.TypeOf(v)) {
			counts.method.Add(1)
			return nil
		}
		mirrored, ok := jsonshadow.Mirrored(v)
		if !ok {
			counts.depth.Add(1)
			return nil
		}
		counts.standIns.Add(1)
		got, gotErr := encodeByBrisk(o, mirrored, layout)
		want, wantErr := encodeByStandard(o, mirrored, layout)
		return cmp.Or(jsonshadow.Errors(gotErr, wantErr), jsonshadow.Texts(got, want, reflect.TypeOf(mirrored)))
	})
	return text, err
}

func encodeByBrisk(o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	if layout == nil {
		return jsonenc.PlansFor(o).Marshal(v)
	}
	return jsonenc.PlansFor(o).MarshalIndent(v, layout.prefix, layout.indent)
}

func encodeByStandard(o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	var out, indented bytes.Buffer
	enc := json.NewEncoder(&out)
	enc.SetEscapeHTML(o&jsonenc.RawHTML == 0)
	if err := enc.Encode(v); err != nil {
		return nil, err
	}
	out.Truncate(out.Len() - len("\n"))
	if layout == nil {
		return out.Bytes(), nil
	}
	if err := json.Indent(&indented, out.Bytes(), layout.prefix, layout.indent); err != nil {
		return nil, err
	}
	return indented.Bytes(), nil
}

// produce makes a call whose result is text.
func (r *route) produce(call string, v any, own, standard func() ([]byte, error)) ([]byte, error) {
	if r.standard {
		return standard()
	}
	text, err := own()
	r.check(call, v, func() *jsonshadow.Finding {
		counts.compared.Add(1)
		want, wantErr := standard()
		return cmp.Or(jsonshadow.Errors(err, wantErr), jsonshadow.Texts(text, want, reflect.TypeOf(v)))
	})
	return text, err
}

// decode makes a call that decodes text into v, which own does as usual.
func (r *route) decode(call string, text []byte, v any, flags jsondec.Flags, own func() error) error {
	if r.standard {
		if !r.admits(jsondec.Survey(text, v)) {
			return own()
		}
		return jsondec.Standard(text, v, flags)
	}
	err := own()
	r.check(call, v, func() *jsonshadow.Finding { return r.compareDecoding(text, v, flags, err) })
	return err
}

// compareDecoding has both libraries decode text into new values of the type that v points to. It never
// reads v, whose other fields other goroutines may be using. err is what decoding into v has returned.
func (r *route) compareDecoding(text []byte, v any, flags jsondec.Flags, err error) *jsonshadow.Finding {
	if target := reflect.ValueOf(v); target.Kind() != reflect.Pointer || target.IsNil() {
		counts.compared.Add(1)
		return jsonshadow.Errors(err, jsondec.Standard(text, v, flags))
	}
	pointer := reflect.TypeOf(v)
	switch traits := schema.TraitsOf(pointer); {
	case !r.admits(traits):
		return nil
	case !r.needsStandIns(traits):
		counts.compared.Add(1)
	case jsonshadow.Decoding.Hides(pointer):
		counts.method.Add(1)
		return nil
	default:
		counts.standIns.Add(1)
		pointer = jsonshadow.Decoding.Type(pointer)
	}
	got, want := reflect.New(pointer.Elem()).Convert(pointer), reflect.New(pointer.Elem()).Convert(pointer)
	gotErr := jsondec.Unmarshal(text, got.Interface(), &jsondec.Options{Flags: flags})
	wantErr := jsondec.Standard(text, want.Interface(), flags)
	return cmp.Or(jsonshadow.Errors(gotErr, wantErr), jsonshadow.Values(got, want))
}

// check reports what compare finds. A panic there is a finding too, and never reaches the caller.
func (r *route) check(call string, v any, compare func() *jsonshadow.Finding) {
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
