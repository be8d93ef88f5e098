package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// tagged returns a pointer to a struct whose one field V has the value v and the given tag.
func tagged(v any, tag string) reflect.Value {
	p := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: reflect.TypeOf(v), Tag: reflect.StructTag(tag)}}))
	p.Elem().Field(0).Set(reflect.ValueOf(v))
	return p
}

func TestPrecision(t *testing.T) {
	forSeeds(t, 6000, func(_ *checker, g *jsontest.Gen) {
		digits := g.IntN(16)
		f := jsontest.Pick(g, g.NormFloat64()*math.Pow10(g.IntN(30)-10), float64(g.IntN(1e5))/math.Pow10(digits+1),
			float64(g.IntN(1000))/64, math.Nextafter(float64(g.IntN(100)), 0), math.Copysign(0, -1), math.Float64frombits(g.Uint64N(1<<62)))
		var v any = f
		if g.OneIn(3) {
			v, f = float32(f), float64(float32(f))
		}
		want := strconv.FormatFloat(f, 'f', digits, 64)
		if math.Abs(f) >= 1e21 {
			want = string(sure(stdjson.Marshal(v)))
		}
		wantJSON(t, json.Config{}, tagged(v, fmt.Sprintf(`brisk:"precision=%d"`, digits)).Interface(), `{"V":`+want+`}`)
		if got := sure(json.AppendFloat(nil, f, digits, reflect.TypeOf(v).Bits())); string(got) != want {
			t.Errorf("AppendFloat(%v, %d) = %s, want %s", f, digits, got, want)
		}
	})
	wantError(t, marshalError(tagged(math.Inf(1), `brisk:"precision=1"`).Interface()), "unsupported value: +Inf")
	wantError(t, marshalError(tagged(float32(math.NaN()), `brisk:"precision=1"`).Interface()), "unsupported value: NaN")
}

func TestFormatsRoundTrip(t *testing.T) {
	at := time.Date(2024, 2, 29, 13, 14, 15, 0, time.UTC)
	for _, c := range []struct {
		v         any
		tag, text string
	}{
		{at, `brisk:"unix"`, "1709212455"},
		{at.Add(7e6), `brisk:"unixmilli"`, "1709212455007"},
		{at.Add(7e3), `brisk:"required,unixmicro"`, "1709212455000007"},
		{at.Add(7), `json:",string" brisk:"unixnano"`, `"1709212455000000007"`},
		{time.Unix(-1, 5e8).UTC(), `brisk:"unixmilli"`, "-500"},
		{time.Time{}, `brisk:"unix"`, "-62135596800"},
		{time.Time{}.Add(1), `brisk:"unixnano"`, "-62135596799999999999"},
		{at, `brisk:"layout=Mon, 02 Jan 2006 15:04:05 \"<\""`, `"Thu, 29 Feb 2024 13:14:15 \"\u003c\""`},
		{at, `brisk:"layout=DateTime"`, `"2024-02-29 13:14:15"`},
		{90 * time.Minute, `brisk:"duration=string"`, `"1h30m0s"`},
		{-1500 * time.Millisecond, `brisk:"duration=s"`, "-1.5"},
		{time.Duration(1), `brisk:"duration=ms"`, "0.000001"},
		{time.Duration(math.MinInt64), `brisk:"duration=us"`, "-9223372036854775.808"},
		{time.Duration(math.MaxInt64), `json:",string" brisk:"duration=ns"`, `"9223372036854775807"`},
		{1.5, `json:",string" brisk:"precision=2"`, `"1.50"`},
		{[][2]float32{{1, 2.5}}, `brisk:"precision=1"`, `[[1.0,2.5]]`},
		{map[string]*time.Time{"a": &at, "b": nil}, `brisk:"unix"`, `{"a":1709212455,"b":null}`},
		{map[string]time.Duration{"a": 2e9}, `brisk:"duration=s"`, `{"a":2}`},
		{[]brisk.Optional[time.Time]{brisk.Some(at), brisk.Null[time.Time]()}, `brisk:"unix"`, `[1709212455,null]`},
	} {
		v, want := tagged(c.v, c.tag), `{"V":`+c.text+`}`
		wantJSON(t, json.Config{}, v.Interface(), want)
		wantJSON(t, json.Config{}, []any{v.Elem().Interface()}, "["+want+"]")
		var stream bytes.Buffer
		back, streamed := reflect.New(v.Type().Elem()), reflect.New(v.Type().Elem())
		errs := fmt.Sprint(json.Unmarshal([]byte(want), back.Interface()), json.NewEncoder(&stream).Encode(v.Interface()), json.NewDecoder(&stream).Decode(streamed.Interface()))
		if !reflect.DeepEqual(back.Interface(), v.Interface()) || !reflect.DeepEqual(streamed.Interface(), v.Interface()) || errs != "<nil> <nil> <nil>" {
			t.Errorf("%s: read %s as %v and %v: %s", c.tag, want, back, streamed, errs)
		}
	}
	wantJSON(t, json.Config{}, tagged(time.Unix(-1, 5e8), `brisk:"unix"`).Interface(), `{"V":-1}`)
}

func TestFormatsOnInput(t *testing.T) {
	type event struct {
		At   time.Time     `brisk:"unix"`
		Day  time.Time     `brisk:"layout=DateOnly"`
		Took time.Duration `brisk:"duration=ms"`
		Wait time.Duration `brisk:"duration=string"`
	}
	wantValue(t, json.Config{}, `{"At":1.7092124555e9,"Took":25e-1,"Day":null}`, event{At: time.Unix(1709212455, 5e8).UTC(), Took: 2500 * time.Microsecond})
	wantValue(t, json.Config{}, `{"Took":0.9999999996e3}`, event{Took: time.Second})
	wantValue(t, json.Config{}, `{"Took":0e99999999999999999999}`, event{})
	for doc, want := range map[string]string{
		`{"At":"1709212455"}`:           "a number in quotes",
		`{"At":"2024-02-29T00:00:00Z"}`: "expected a Unix time in seconds",
		`{"At":1e19}`:                   "out of range",
		`{"Took":9223372036854.775808}`: "out of range",
		`{"Took":[]}`:                   "found an array",
		`{"Day":"2023-02-29"}`:          `layout "2006-01-02"`,
		`{"Wait":5}`:                    "expected a duration such as",
	} {
		wantError(t, failureOf[event](json.Config{}, doc), want, `at "/`)
	}
}

func TestMalformedTags(t *testing.T) {
	wantError(t, json.Prewarm(struct {
		id int `brisk:"required"`
	}{}), "field id", "unexported")
	for tag, v := range map[string]any{
		`brisk:"precison=2"`: 0.0, `brisk:"precision=16"`: 0.0, `brisk:"precision"`: 0.0, `brisk:"precision=2"`: 0,
		`brisk:"unix"`: 0, `brisk:"unix,unixmilli"`: time.Time{}, `brisk:"layout=YYYY-MM-DD"`: time.Time{},
		`brisk:"layout=2006,required"`: time.Time{}, `brisk:"duration=h"`: time.Second, `brisk:"duration=s"`: int64(0),
		`brisk:"layout=rfc3339"`: time.Time{}, `brisk:"layout=ISO8601"`: time.Time{}, `brisk:"layout=RFC3339,omitzero"`: time.Time{},
		`brisk:"layout=2006, required"`: time.Time{}, `brisk:"required,"`: 0, `brisk:required`: 0, `brisk:"payload"`: 0,
	} {
		p := tagged(v, tag).Interface()
		for _, err := range []error{marshalError(p), json.Unmarshal([]byte(`{}`), p), json.Prewarm(p)} {
			wantError(t, err, "bad brisk tag", "field V")
		}
	}
}

func TestRequired(t *testing.T) {
	type Base struct {
		ID int `json:"id" brisk:"required"`
	}
	type node struct {
		*Base
		Note     *string `json:"note" brisk:"required"`
		Children []node  `json:"children"`
	}
	wantValue(t, json.Config{}, `{"children":[{"ID":1,"note":null}],"id":0,"note":null}`, node{&Base{}, nil, []node{{Base: &Base{1}}}})
	for doc, want := range map[string][]string{
		`{"note":""}`:           {`"id" is missing`, "column 1"},
		`{"id":null,"note":""}`: {`"id" is null`},
		`null`:                  {`"id"`, "found null"},
		`{"id":1,"note":"","children":[{"id":2}]}`: {`"note" is missing`, `"/children/0"`},
		`{"children":[{"id":2,"note":""}]}`:        {`"id" is missing`},
	} {
		wantError(t, failureOf[node](json.Config{}, doc), want...)
	}
	var target node
	if err := json.Unmarshal([]byte(`{"children":[{}],"id":1,`), &target); reflect.TypeOf(err) != reflect.TypeFor[*json.SyntaxError]() || !reflect.DeepEqual(target, node{}) {
		t.Errorf("a syntax error gave %v and left %+v", err, target)
	}
	fields := make([]reflect.StructField, 130)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int](), Tag: `brisk:"required"`}
	}
	wide := reflect.New(reflect.StructOf(fields)).Interface()
	wantError(t, json.Unmarshal(bytes.Replace(sure(json.Marshal(wide)), []byte("F129"), []byte("F65"), 1), wide), `"F129" is missing`)
}

// appended has a method of its own on the pointer, appendedValue on the value.
type (
	appended      struct{ N int }
	appendedValue struct{ Text string }
	embedsValue   struct {
		appendedValue
		Extra int
	}
	embedsPointer struct {
		*appended
		Extra int
	}
	embedsGeneric[T any] struct {
		appended
		Extra T
	}
	overrides               struct{ appendedValue }
	overridesByPointer      struct{ appended }
	overridesGeneric[T any] struct{ appendedValue }
)

func (a *appended) AppendBriskJSON(b []byte) ([]byte, error) {
	if a.N < 0 {
		return b, jsontest.ErrMethod
	}
	return append(strconv.AppendInt(append(b, "[ "...), int64(a.N), 10), `, "<"]`...), nil
}
func (a appendedValue) AppendBriskJSON(b []byte) ([]byte, error)     { return append(b, a.Text...), nil }
func (overrides) AppendBriskJSON(b []byte) ([]byte, error)           { return append(b, '1'), nil }
func (*overridesByPointer) AppendBriskJSON(b []byte) ([]byte, error) { return append(b, '2'), nil }
func (overridesGeneric[T]) AppendBriskJSON(b []byte) ([]byte, error) { return append(b, '3'), nil }

type appendedByte byte

func (appendedByte) AppendBriskJSON(b []byte) ([]byte, error) { return append(b, '4'), nil }

func TestAppender(t *testing.T) {
	wantJSON(t, json.Config{}, []appendedByte{0}, "[4]")
	wantJSON(t, json.Config{}, []any{&appended{1}, appended{1}, (*appended)(nil), map[int]appendedValue{1: {"true"}}}, `[[1,"\u003c"],{"N":1},null,{"1":true}]`)
	wantJSON(t, json.Config{}, []any{embedsValue{}, &embedsValue{}, embedsPointer{&appended{}, 1}, &embedsGeneric[int]{}, struct{ appendedValue }{}},
		`[{"Text":"","Extra":0},{"Text":"","Extra":0},{"N":0,"Extra":1},{"N":0,"Extra":0},{"Text":""}]`)
	wantJSON(t, json.Config{}, []any{overrides{}, &overrides{}, &overridesByPointer{}, overridesGeneric[[]int]{}, &overridesGeneric[*int]{}}, `[1,1,2,3,3]`)
	wantError(t, marshalError(&appended{-1}), jsontest.ErrMethod.Error(), "appended")
	wantError(t, marshalError(appendedValue{`{"a"}`}), "appendedValue")
	wantError(t, marshalError(appendedValue{}), "appendedValue")
	v, buffer := &[]appended{{1}, {2}}, make([]byte, 0, 100)
	if n := testing.AllocsPerRun(20, func() { sure(json.Append(buffer, v)) }); n > 0 && !raceEnabled {
		t.Errorf("%v allocations", n)
	}
}

func TestAppendHelpers(t *testing.T) {
	forSeeds(t, 1500, func(_ *checker, g *jsontest.Gen) {
		s, f, at := g.Text(), math.Float64frombits(g.Uint64()>>g.IntN(2)), g.Time()
		room := bytes.Repeat([]byte("#"), 300)
		check := func(v any, got []byte, err error) {
			want, wantErr := stdjson.Marshal(v)
			if string(got) != "#"+string(want) || (err == nil) != (wantErr == nil) || len(got) < len(room) && room[len(room)-1] != '#' {
				t.Errorf("%#v: got %s, %v; want %s, %v", v, got, err, want, wantErr)
			}
		}
		check(s, json.AppendString(slices.Clip(room[:1]), s), nil)
		got, err := json.AppendFloat(room[:1], f, -1, 64)
		check(f, got, err)
		got, err = json.AppendFloat(room[:1], f, -1, 32)
		check(float32(f), got, err)
		got, err = json.AppendTime(room[:1], at)
		check(at, got, err)
	})
	buffer := make([]byte, 0, 100)
	if n := testing.AllocsPerRun(20, func() {
		sure(json.AppendTime(sure(json.AppendFloat(json.AppendString(buffer, "a<b"), 1.5, 2, 64)), time.Time{}))
	}); n > 0 && !raceEnabled {
		t.Errorf("%v allocations", n)
	}
}

func TestAZoneAbbreviationIsNeverTakenForUTC(t *testing.T) {
	var v struct {
		At time.Time `brisk:"layout=2006-01-02 15:04 MST"`
	}
	err := json.Unmarshal([]byte(`{"At":"2024-07-01 09:00 PDT"}`), &v)
	if want := time.Date(2024, 7, 1, 16, 0, 0, 0, time.UTC); err != nil || !v.At.Equal(want) {
		t.Errorf("got %v, %v; want %v", v.At, err, want)
	}
	err = json.Unmarshal([]byte(`{"At":"2024-07-01 09:00 XYZ"}`), &v)
	if err == nil || !strings.Contains(err.Error(), `the time zone "XYZ"`) {
		t.Errorf("got %v", err)
	}
}
