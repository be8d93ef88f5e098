package json

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/json/jsonroute"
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
func (d Difference) String() string { return jsonroute.Difference(d).String() }

// SetShadow makes a share of all calls in the program run encoding/json too, and report any
// difference. Callers still get brisk's results. The zero Shadow turns that off.
//
// It covers the calls that [UseStandard] does. [CountShadowed] says how many it has compared and skipped.
func SetShadow(s Shadow) {
	shadow := jsonroute.Shadow{Rate: s.Rate, Values: s.Values, Methods: s.Methods}
	if s.Report != nil {
		shadow.Report = func(d jsonroute.Difference) { s.Report(Difference(d)) }
	}
	jsonroute.SetShadow(shadow)
}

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
func CountShadowed() ShadowCounts { return ShadowCounts(jsonroute.CountShadowed()) }

// UseStandard says whether the calls of the whole program go to encoding/json, as a way back
// that needs no release. It may be called at any time, and suspends shadowing.
//
// A call stays with brisk unless encoding/json has its exact equivalent, so no limit, other
// setting of a [Config], mask, brisk tag, union, Optional or [Appender] is ever dropped.
// A [Decoder] still finds the end of each value itself, and its tokens.
func UseStandard(on bool) { jsonroute.UseStandard(on) }
