package json

import (
	"bytes"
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
	// Methods lets values with marshaling methods of your own be checked, which runs those again.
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
// It covers the calls that [UseStandard] does, but for values with methods of your own.
func SetShadow(s Shadow) { reroute(func(r *route) { r.Shadow = s }) }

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

// takes reports whether r has a part in a call about v, given whether its settings are standard.
func (r *route) takes(v any, way schema.Direction, standardSettings bool) bool {
	if !standardSettings || !r.standard && rand.Float64() >= r.Rate {
		return false
	}
	traits := schema.Survey(v, way)
	// On some cycles encoding/json never returns.
	return traits&(schema.OptedIn|schema.HasOptional|schema.TooDeep) == 0 && (r.standard || r.Methods || traits&schema.UserMethods == 0)
}

func (r *route) encode(call string, o jsonenc.Options, v any, layout *indentation) ([]byte, error) {
	return r.produce(call, v, func() ([]byte, error) {
		if layout == nil {
			return jsonenc.StyleOf(o).Marshal(v)
		}
		return jsonenc.StyleOf(o).MarshalIndent(v, layout.prefix, layout.indent)
	}, func() ([]byte, error) {
		var out, indented bytes.Buffer
		enc := json.NewEncoder(&out)
		enc.SetEscapeHTML(o&jsonenc.RawHTML == 0)
		if err := enc.Encode(v); err != nil {
			return nil, err
		}
		if out.Truncate(out.Len() - len("\n")); layout == nil {
			return out.Bytes(), nil
		}
		if err := json.Indent(&indented, out.Bytes(), layout.prefix, layout.indent); err != nil {
			return nil, err
		}
		return indented.Bytes(), nil
	})
}

// produce makes a call whose result is text.
func (r *route) produce(call string, v any, own, standard func() ([]byte, error)) ([]byte, error) {
	if r.standard {
		return standard()
	}
	text, err := own()
	r.check(call, v, func() *jsonshadow.Finding {
		want, wantErr := standard()
		if f := jsonshadow.Errors(err, wantErr); f != nil {
			return f
		}
		return jsonshadow.Texts(text, want, reflect.TypeOf(v))
	})
	return text, err
}

// decode makes a call that decodes text into v, which own does as usual.
func (r *route) decode(call string, text []byte, v any, flags jsondec.Flags, own func() error) error {
	if r.standard {
		return jsondec.Standard(text, v, flags)
	}
	target := reflect.ValueOf(v)
	if target.Kind() != reflect.Pointer || target.IsNil() {
		return own()
	}
	err := own()
	r.check(call, v, func() *jsonshadow.Finding {
		// Both start afresh: other goroutines may be using the fields of v that text doesn't name.
		got := reflect.New(target.Type().Elem()).Convert(target.Type())
		want := reflect.New(target.Type().Elem()).Convert(target.Type())
		gotErr := jsondec.Unmarshal(text, got.Interface(), &jsondec.Options{Flags: flags})
		if f := jsonshadow.Errors(gotErr, jsondec.Standard(text, want.Interface(), flags)); f != nil {
			return f
		}
		return jsonshadow.Values(got, want)
	})
	return err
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
