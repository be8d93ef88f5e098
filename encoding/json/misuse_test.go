package json_test

import (
	"io"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// A Decoder's window is pooled, so none of these may let it meet another call's input.

func otherCall(t *testing.T) {
	var v any
	if err := json.Unmarshal([]byte(`{"H":2,"Z":"another call's"}`), &v); err != nil {
		t.Fatal(err)
	}
}

type onDecode func()

func (c onDecode) UnmarshalJSON([]byte) error {
	c()
	return nil
}

func TestMethodCallsItsDecoder(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`{"H":1,"Z":"mine"} 7`))
	var next int
	v := struct {
		H onDecode
		Z string
	}{H: func() {
		if err := dec.Decode(&next); err != nil {
			t.Error(err)
		}
		otherCall(t)
	}}
	if err := dec.Decode(&v); err != nil || v.Z != "mine" || next != 7 || dec.InputOffset() != 20 {
		t.Errorf("got %q, %d, %v at offset %d", v.Z, next, err, dec.InputOffset())
	}
}

func TestCopiedDecoder(t *testing.T) {
	dec := json.NewDecoder(strings.NewReader(`"first" "second value" `))
	var s string
	if err := dec.Decode(&s); err != nil {
		t.Fatal(err)
	}
	clone := *dec
	if err := clone.Decode(&s); err != nil || s != "second value" {
		t.Fatalf("the copy gives %q, %v", s, err)
	}
	otherCall(t)
	rest, _ := io.ReadAll(dec.Buffered())
	if err := dec.Decode(&s); err == nil || len(rest) > 0 {
		t.Errorf("the original gives %q, and has %q", s, rest)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestReaderPanics(t *testing.T) {
	panicked := false
	dec := json.NewDecoder(io.MultiReader(strings.NewReader(`[1,`), readerFunc(func(p []byte) (int, error) {
		if !panicked {
			panicked = true
			copy(p, "999]")
			panic("in Read")
		}
		return copy(p, "2]"), io.EOF
	})))
	var v []int
	func() {
		defer func() { _ = recover() }()
		_ = dec.Decode(&v)
	}()
	if err := dec.Decode(&v); err != nil || len(v) != 2 || v[1] != 2 {
		t.Errorf("got %v, %v", v, err)
	}
}

func TestReaderWritesAfterItsError(t *testing.T) {
	var kept []byte
	dec := json.NewDecoder(readerFunc(func(p []byte) (int, error) {
		kept = p
		return 0, jsontest.ErrIO
	}))
	if err := dec.Decode(new(any)); err == nil {
		t.Fatal("no error")
	}
	v := struct {
		H onDecode
		Z string
	}{H: func() { scribble(kept) }}
	if err := json.Unmarshal([]byte(`{"H":1,"Z":"mine"}`), &v); err != nil || v.Z != "mine" {
		t.Errorf("got %q, %v", v.Z, err)
	}
}

type hidden struct{ X int }

func TestFilledTargetWithNamedEmbeddedPointer(t *testing.T) {
	v := struct {
		A, B    int
		*hidden `json:"in"`
	}{B: 7, hidden: &hidden{1}}
	if err := json.Unmarshal([]byte(`{"in":{"X":2},`), &v); err == nil || v.B != 7 || v.X != 1 {
		t.Errorf("after a syntax error: B = %d, X = %d, %v", v.B, v.X, err)
	}
	if err := json.NewDecoder(iotest.HalfReader(strings.NewReader(`{"in":{"X":2}}`))).Decode(&v); err != nil || v.B != 7 || v.X != 2 {
		t.Errorf("B = %d, X = %d, %v", v.B, v.X, err)
	}
}

func TestLocalZoneIsUTC(t *testing.T) {
	defer func(local *time.Location) { time.Local = local }(time.Local)
	time.Local = time.UTC
	var got time.Time
	if err := json.Unmarshal([]byte(`"2020-01-02T03:04:05+00:00"`), &got); err != nil || got != time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC) { //nolint:staticcheck // == is what differs
		t.Errorf("got %#v, %v", got, err)
	}
}

func TestRepeatedKeys(t *testing.T) {
	var doc strings.Builder
	for i := range sized(2500, 100000) {
		doc.WriteString(`,"` + strconv.Itoa(i%7) + `":"` + strconv.Itoa(i) + `"`)
	}
	data := []byte("{" + doc.String()[1:] + "}")
	c := newChecker(t)
	for _, build := range []func() any{
		func() any { return new(any) },
		func() any { return new(map[string]string) },
		func() any { return new(map[int]*string) },
	} {
		c.agree(func(lib library, r *report) {
			v := build()
			r.error("Unmarshal", lib.Unmarshal(data, v))
			r.value("target", v)
		})
		v := build()
		_ = json.Unmarshal(data, v)
		with := heaptest.Live()
		runtime.KeepAlive(v)
		if size := with - heaptest.Live(); size > 256<<10 {
			t.Errorf("a %T of seven keys holds %d bytes", v, size)
		}
	}
}

func TestStreamForgetsLargeValue(t *testing.T) {
	n := sized(1<<20, 1<<24)
	before := heaptest.Live()
	dec := json.NewDecoder(strings.NewReader(`"\n` + strings.Repeat("a", n) + `"` + strings.Repeat(`"`+strings.Repeat("b", 1000)+`"`, n/250)))
	for dec.Decode(new(any)) == nil {
	}
	for range 4 { // traffic keeps the pooled decoder alive
		otherCall(t)
		runtime.GC()
	}
	otherCall(t)
	if kept := heaptest.LiveWithPools() - before; kept > n/2 {
		t.Errorf("%d bytes are retained", kept)
	}
}
