package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

func wantJSON(t *testing.T, c json.Config, v any, want string) {
	t.Helper()
	if got, err := c.Marshal(v); string(got) != want || err != nil {
		t.Errorf("Marshal(%T)\n got %s, %v\nwant %s", v, got, err, want)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %v; it should say %q", err, part)
		}
	}
}

func wantValue[T any](t *testing.T, c json.Config, doc string, want T) {
	t.Helper()
	var got T
	if err := c.Unmarshal([]byte(doc), &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("Unmarshal(%s)\n got %+v, %v\nwant %+v", doc, got, err, want)
	}
}

func failureOf[T any](c json.Config, doc string) error { return c.Unmarshal([]byte(doc), new(T)) }

func marshalError(v any) error {
	_, err := json.Marshal(v)
	return err
}

// meaning returns what doc says, whatever its order and escapes.
func meaning(doc []byte) string {
	var v any
	dec := stdjson.NewDecoder(bytes.NewReader(doc))
	dec.UseNumber()
	return fmt.Sprint(dec.Decode(&v), jsontest.Show(v))
}

func TestFastestMeansTheSame(t *testing.T) {
	unsorted := json.Config{}.WithSortedKeys(false)
	forSeeds(t, 400, func(_ *checker, g *jsontest.Gen) {
		v := g.Value(g.Type())
		want := canonical(v)
		if want == nil || !(json.Config{}).WithRejectDuplicateKeys(true).Valid(want) {
			return
		}
		if got, err := unsorted.Marshal(v.Addr().Interface()); err != nil || len(got) != len(want) || meaning(got) != meaning(want) {
			t.Errorf("seed %d: got %s, %v\nwant %s", g.Seed, got, err, want)
		}
	})
	// Maps that have been written in any order must teach the encoder no order.
	m := map[string]any{"d": "<", "c": 1, "b": map[string]string{"z": "", "y": "", "x": ""}, "a": nil}
	for range 100 {
		if got := sure(json.Fastest.Marshal(m)); !bytes.Contains(got, []byte(`"<"`)) {
			t.Fatalf("got %s", got)
		}
	}
	wantJSON(t, json.Config{}, m, `{"a":null,"b":{"x":"","y":"","z":""},"c":1,"d":"\u003c"}`)
}

func TestNilAsEmpty(t *testing.T) {
	v := struct {
		List    []int
		Bytes   []byte
		Map     map[int]bool
		Strings map[string]string
		Any     []any
		Pointer *[]int
		Raw     json.RawMessage
		Omitted []int `json:",omitempty"`
	}{Any: []any{[]any(nil), map[string]any(nil), []string(nil), nil}}
	wantJSON(t, json.Config{}.WithNilAsEmpty(true), v,
		`{"List":[],"Bytes":"","Map":{},"Strings":{},"Any":[[],{},[],null],"Pointer":null,"Raw":null}`)
	wantJSON(t, json.Config{}.WithNilAsEmpty(true).WithNilAsEmpty(false), v, string(sure(stdjson.Marshal(v))))
}

func TestNames(t *testing.T) {
	type user struct {
		ID   int `json:"id"`
		Rest map[int]string
		Any  any
	}
	exact, unique := json.Config{}.WithExactCase(true), json.Config{}.WithRejectDuplicateKeys(true)
	wantValue(t, exact, `{"id":1,"ID":2,"\u0049d":3,"rest":{"1":""}}`, user{ID: 1})
	wantValue(t, exact, `{"\u0069d":3}`, user{ID: 3})
	wantValue(t, unique, `{"ID":2,"Rest":{"1":"","2":""}}`, user{ID: 2, Rest: map[int]string{1: "", 2: ""}})
	wantValue(t, json.Config{}.WithUseNumber(true), `{"Any":1.0}`, user{Any: json.Number("1.0")})
	wantError(t, failureOf[user](json.Strict, `{"ID":1}`), `unknown field "ID"`, "column 2")
	wantError(t, failureOf[user](unique, `{"id":1,"Id":2}`), `"id" appears twice`)
	wantError(t, failureOf[user](unique, `{"other":[{"a":1,"\u0061":2}]}`), `"a" appears twice`, "/other/0/a")
	wantError(t, failureOf[user](json.Strict, `{"Rest":{"1":"","+1":""}}`), "the same key", "/Rest")

	filled := map[int]int{9: 9}
	wantError(t, json.Strict.Unmarshal([]byte(`{"1":1,"01":2}`), &filled), "the same key")
	must(t, json.Strict.Unmarshal([]byte(`{"9":1,"2":2}`), &filled))
	if filled[9] != 1 || filled[2] != 2 {
		t.Errorf("got %v", filled)
	}

	held := user{Any: &user{}}
	if err := exact.Unmarshal([]byte(`{"Any":{"ID":1}}`), &held); err != nil || held.Any.(*user).ID != 0 {
		t.Errorf("a pointer in an interface took another case: %+v, %v", held.Any, err)
	}
	var wide strings.Builder
	for i := range 300 {
		fmt.Fprintf(&wide, `"k%d":0,`, i)
	}
	for _, name := range []string{"k0", "k63", "k64", "k299"} {
		wantError(t, failureOf[any](unique, "{"+wide.String()+`"`+name+`":0}`), name)
	}
}

func TestInvalidUTF8(t *testing.T) {
	c := json.Config{}.WithRejectInvalidUTF8(true)
	for _, bad := range []string{"\xff", "é\xc3", "\xed\xa0\x80", `\ud800`, `\udc00\ud800`, `\ud83c\u0041`, `\\\ud83cx`} {
		for _, doc := range []string{`{"skipped":"` + bad + `"}`, `{"` + bad + `":0}`} {
			if err := failureOf[struct{}](c, doc); err == nil || c.Valid([]byte(doc)) || failureOf[struct{}](json.Config{}, doc) != nil {
				t.Errorf("%q: %v", doc, err)
			}
		}
	}
	wantValue(t, c, `"\ud83c\udf4e \\ud800 \ufffd �"`, `🍎 \ud800 � �`)
}

// measured is what the limits count in a valid document, by encoding/json's tokens.
type measured struct {
	depth, elements int
	repeats         bool
}

func measure(doc []byte) (m measured) {
	dec := stdjson.NewDecoder(bytes.NewReader(doc))
	dec.UseNumber()
	var value func(depth int)
	value = func(depth int) {
		open, ok := sure(dec.Token()).(json.Delim)
		if !ok {
			return
		}
		m.depth = max(m.depth, depth+1)
		for seen := map[json.Token]bool{}; dec.More(); value(depth + 1) {
			if m.elements++; open == '{' {
				name := sure(dec.Token())
				m.repeats, seen[name] = m.repeats || seen[name], true
			}
		}
		sure(dec.Token())
	}
	value(0)
	return m
}

// checkLimits holds each limit at what doc needs, and just under.
func checkLimits(t *testing.T, g *jsontest.Gen, doc []byte) {
	doc = bytes.Trim(doc, " \t\r\n")
	m := measure(doc)
	try := func(c json.Config, want string) {
		r := g.Reader(doc)
		r.End, r.Packets = nil, []jsontest.Packet{{Size: 1 + g.IntN(len(doc))}, {Size: 1}, {Size: 1 + g.IntN(9)}, {Size: 1}}
		var whole, streamed json.RawMessage
		for _, err := range []error{c.Unmarshal(doc, &whole), c.NewDecoder(&r).Decode(&streamed)} {
			got := fmt.Sprint(err)
			if limit, ok := errors.AsType[*brisk.LimitError](err); ok {
				got = limit.Limit
			}
			if !strings.Contains(got, want) || err != nil && (whole != nil || streamed != nil) {
				t.Errorf("%#q with %+v: got %v, want %s", doc, c.Limits(), err, want)
			}
		}
	}
	limited := json.Config{}.WithLimits
	try(limited(brisk.Limits{MaxBytes: len(doc), MaxDepth: m.depth, MaxElements: m.elements}), "<nil>")
	try(json.Config{}.WithRejectDuplicateKeys(true), map[bool]string{true: "appears twice", false: "<nil>"}[m.repeats])
	if len(doc) > 1 {
		try(limited(brisk.Limits{MaxBytes: len(doc) - 1}), "MaxBytes")
	}
	if m.depth > 1 {
		try(limited(brisk.Limits{MaxDepth: m.depth - 1}), "MaxDepth")
	}
	if m.elements > 1 {
		try(limited(brisk.Limits{MaxElements: m.elements - 1}), "MaxElements")
	}
}

func TestLimits(t *testing.T) {
	forSeeds(t, 600, func(_ *checker, g *jsontest.Gen) { checkLimits(t, g, g.AnyDocument()) })
	wantError(t, failureOf[any](json.Strict, strings.Repeat("[", 20000)), "MaxDepth of 200", "column 201")
	dec := json.Config{}.WithLimits(brisk.Limits{MaxBytes: 3, MaxDepth: 1}).NewDecoder(strings.NewReader("123\r\n456\n[["))
	for _, want := range []json.Token{123.0, 456.0, json.Delim('[')} {
		if got, err := dec.Token(); got != want {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
	}
	_, err := dec.Token()
	wantError(t, err, "MaxDepth")
}

// endless gives its start, and then its unit for ever.
type endless struct {
	start, unit string
	read        int
}

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		if at := e.read + i; at < len(e.start) {
			p[i] = e.start[at]
		} else {
			p[i] = e.unit[(at-len(e.start))%len(e.unit)]
		}
	}
	e.read += len(p)
	return len(p), nil
}

func firstError[T any](values func(func(T, error) bool)) error {
	for _, err := range values {
		if err != nil {
			return err
		}
	}
	return nil
}

type uncomparableError []int

func (uncomparableError) Error() string { return "uncomparable" }

func TestLimitsStopReading(t *testing.T) {
	for _, c := range []struct {
		start, unit, limit string
		limits             brisk.Limits
	}{
		{`"`, "a", "MaxBytes", brisk.Limits{MaxBytes: 5000}},
		{``, "1", "MaxBytes", brisk.Limits{MaxBytes: 5000}},
		{`[`, " ", "MaxBytes", brisk.Limits{MaxBytes: 5000}},
		{``, `{"a":`, "MaxDepth", brisk.Limits{MaxDepth: 50}},
		{`[`, "0,", "MaxElements", brisk.Limits{MaxElements: 1000}},
	} {
		config := json.Config{}.WithLimits(c.limits)
		value, element, line := endless{start: c.start, unit: c.unit}, endless{start: "[" + c.start, unit: c.unit}, endless{start: c.start, unit: c.unit}
		wantError(t, config.NewDecoder(&value).Decode(new(any)), c.limit)
		wantError(t, firstError(json.ReadArray[any](&element, "", config)), c.limit)
		if c.limit == "MaxBytes" {
			wantError(t, firstError(json.ReadLines[any](&line, config)), c.limit)
		}
		if most := max(value.read, element.read, line.read); most > 128<<10 {
			t.Errorf("%+v: read %d bytes", c, most)
		}
	}
	wantError(t, json.Config{}.WithLimits(brisk.Limits{MaxBytes: 100}).NewDecoder(&endless{unit: " "}).Decode(new(any)), "MaxBytes")
	feed := json.Config{}.WithLimits(brisk.Limits{MaxBytes: 2}).NewDecoder(iotest.OneByteReader(strings.NewReader("\n\n\n\n\n{}\n\n\n\n\n")))
	if first, second := feed.Decode(new(any)), feed.Decode(new(any)); first != nil || second != io.EOF {
		t.Errorf("newlines around a value gave %v and %v", first, second)
	}
	for _, c := range []json.Config{{}, json.Strict} {
		wantError(t, c.NewDecoder(iotest.ErrReader(uncomparableError{})).Decode(new(any)), "uncomparable")
	}
	broken := io.MultiReader(strings.NewReader(`{"a":`), iotest.ErrReader(jsontest.ErrIO))
	if err := json.Strict.NewDecoder(broken).Decode(new(any)); err != jsontest.ErrIO {
		t.Errorf("got %v, want the reader's error", err)
	}
}

// Settings that refuse nothing in a document must change nothing about it.
func TestSettingsKeepResults(t *testing.T) {
	c := json.Config{}.WithSeparateStrings(false).WithDetailedErrors(true).WithLimits(brisk.Limits{MaxBytes: 1 << 30, MaxElements: 1 << 30})
	forSeeds(t, 1500, func(check *checker, g *jsontest.Gen) {
		into := randomTarget(g, g.Type())
		doc := into.document(g)
		check.agree(func(lib library, r *report) {
			into.decodeInto(r, func(v any) error {
				if reflect.ValueOf(lib.Unmarshal).Pointer() != reflect.ValueOf(json.Unmarshal).Pointer() {
					if err := lib.Unmarshal(doc, v); stdjson.Valid(doc) {
						return err
					}
					return errOwn
				}
				err := c.Unmarshal(doc, v)
				if detailed, ok := err.(*json.DecodeError); ok && !stdjson.Valid(doc) {
					return errOwn
				} else if ok {
					return detailed.Err
				} else if err != nil {
					t.Errorf("%#q: %v has no detail", doc, err)
				}
				return err
			})
		}, "type", into, "input", doc)
	})
}

// sure is for calls whose failure would be a fault in the test's own premise.
func sure[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
