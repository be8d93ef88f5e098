package json_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/heaptest"
	"github.com/brisk-go/brisk/internal/test/waittest"
)

// A filter has the usual method that calls back, by way of onFilter.
type filter struct {
	Not  *filter
	All  []filter
	Text string
	N    int
}

type plainFilter filter

var onFilter func(data []byte, f *plainFilter) error

func (f *filter) UnmarshalJSON(data []byte) error { return onFilter(data, (*plainFilter)(f)) }

func nestedFilters(depth int, text string) []byte {
	return []byte(strings.Repeat(`{ "N":1,"Not":`, depth) + `{ "Text":"` + text + `"}` + strings.Repeat(`,"N":2}`, depth))
}

// callbacks are ways for a method to treat its bytes. Each leaves their meaning alone, but for the last.
var callbacks = map[string]func(unmarshal func([]byte, any) error, data []byte, f *plainFilter) error{
	"as they are": func(unmarshal func([]byte, any) error, data []byte, f *plainFilter) error { return unmarshal(data, f) },
	"twice": func(unmarshal func([]byte, any) error, data []byte, f *plainFilter) error {
		return errors.Join(unmarshal(data, new(struct{ N int })), unmarshal(data, f))
	},
	"moved": func(unmarshal func([]byte, any) error, data []byte, f *plainFilter) error {
		if bytes.HasPrefix(data, []byte("{ ")) {
			data[1], data = '{', data[1:]
		}
		return unmarshal(data, f)
	},
	"on another goroutine": func(unmarshal func([]byte, any) error, data []byte, f *plainFilter) error {
		result := make(chan error)
		go func() { result <- unmarshal(data, f) }()
		return <-result
	},
	"changed in place": func(unmarshal func([]byte, any) error, data []byte, f *plainFilter) error {
		if rest, ok := bytes.CutPrefix(data, []byte(`{ "N":1`)); ok && len(rest) > 0 {
			data[len(`{ "N":`)] = '7'
		}
		return unmarshal(data, f)
	},
}

func TestMethodsThatCallBackHoldOneCopy(t *testing.T) {
	skipIfShort(t)
	const depth, size = 60, 2 << 20
	for name, callback := range callbacks {
		for _, config := range []json.Config{{}, json.Strict.WithRejectUnknownFields(false).WithRejectDuplicateKeys(false)} {
			doc := nestedFilters(depth, strings.Repeat("x", size))
			var live int
			onFilter = func(data []byte, f *plainFilter) error {
				err := callback(config.Unmarshal, data, f)
				if f.Not == nil { // the innermost, while every other call is open
					live = heaptest.Live()
				}
				return err
			}
			var got filter
			before := heaptest.Live()
			must(t, config.Unmarshal(doc, &got))
			if held := live - before; held > 5*size {
				t.Errorf("%s: %d MB are held for %d MB of input", name, held>>20, size>>20)
			}
			for f, level := &got, 0; level <= depth; f, level = f.Not, level+1 {
				if level < depth && f.N != 2 || level == depth && len(f.Text) != size {
					t.Fatalf("%s: level %d has N %d and %d bytes of text", name, level, f.N, len(f.Text))
				}
			}
		}
	}
}

func TestMethodsThatCallBackAgree(t *testing.T) {
	forSeeds(t, 300, func(c *checker, g *jsontest.Gen) {
		inner := g.Document(reflect.ValueOf(plainFilter{}))
		doc := fmt.Appendf(nil, `{ "N":1,"All":[{ "N":1,"Not":%s},%[1]s],"Text":"%s"}`, inner, strings.Repeat("t", g.IntN(100)))
		for name, callback := range callbacks {
			c.agree(func(lib library, r *report) {
				onFilter = func(data []byte, f *plainFilter) error {
					r.bytes("the method's input", data)
					err := callback(lib.Unmarshal, bytes.Clone(data), new(plainFilter)) // which finds no loan
					r.error("a copy", err)
					if bytes.Count(data, []byte("{")) > 6 {
						return nil // each level doubles the work
					}
					return callback(lib.Unmarshal, data, f)
				}
				var got filter
				r.error("Unmarshal", lib.Unmarshal(bytes.Clone(doc), &got))
				r.value("result", got)
			}, "method", name, "input", doc)
		}
	})
}

// An inner call's errors count from its own input, and its settings apply though the outer call has none.
func TestInnerCallsReportAsAlone(t *testing.T) {
	padding := strings.Repeat("p", 100)
	for _, inner := range []string{
		"{\"Text\":\"" + padding + "\",\n\"N\":\"1\"}", "{\"Text\":\"" + padding + "\",\n\"N\":1,\"N\":2}", `{"Text":"` + padding + "\xff\"}",
	} {
		want := json.Strict.Unmarshal([]byte(inner), new(plainFilter))
		var got error
		onFilter = func(data []byte, f *plainFilter) error {
			got = json.Strict.Unmarshal(data, f)
			return nil
		}
		must(t, json.Unmarshal([]byte("[\n\n  "+inner+"]"), new([]filter)))
		if want == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %#v, want %#v", inner, got, want)
		}
	}
}

// A leaf's method waits, so that a call that has borrowed the text is still at work when its lender has ended.
type slowLeaf struct{ started, resume chan struct{} }

func (l *slowLeaf) UnmarshalJSON([]byte) error {
	close(l.started)
	<-l.resume
	return nil
}

func TestInnerCallOutlivesItsMethod(t *testing.T) {
	text := strings.Repeat("t", 100)
	doc := []byte(`[{"Leaf":0,"Text":"` + text + `"}]`)
	for _, decode := range []func() error{
		func() error { return json.Unmarshal(doc, new([]filter)) },
		func() error { return json.NewDecoder(bytes.NewReader(doc)).Decode(new([]filter)) },
	} {
		var late struct {
			Leaf slowLeaf
			Text string
		}
		late.Leaf = slowLeaf{make(chan struct{}), make(chan struct{})}
		var running sync.WaitGroup
		onFilter = func(data []byte, _ *plainFilter) error {
			running.Go(func() { _ = json.Unmarshal(data, &late) })
			<-late.Leaf.started
			return nil
		}
		must(t, decode())
		for range 10 {
			unmarshalAs[string](t, []byte(`"`+strings.Repeat("o", 200)+`"`))
		}
		close(late.Leaf.resume)
		running.Wait()
		if late.Text != text {
			t.Errorf("got %q", late.Text)
		}
	}
}

func TestPanickingMethodLeavesNoCopyOfTheInput(t *testing.T) {
	doc := nestedFilters(4, waittest.Large)
	for panicAt := 1; panicAt <= 3; panicAt++ {
		level := 0
		onFilter = func(data []byte, f *plainFilter) error {
			level++
			if level == panicAt {
				panic("in a method")
			}
			return json.Unmarshal(data, f)
		}
		before := heaptest.Live()
		func() {
			defer func() {
				if recover() == nil {
					t.Errorf("level %d: no panic", panicAt)
				}
			}()
			_ = json.Unmarshal(doc, new(filter))
		}()
		if held := heaptest.Live() - before; held > len(doc)/2 {
			t.Errorf("a panic at level %d leaves %d KiB alive", panicAt, held>>10)
		}
	}
	runtime.KeepAlive(doc)
}

func TestGoroutinesDecodeOneInputThroughMethods(t *testing.T) {
	onFilter = func(data []byte, f *plainFilter) error { return json.Unmarshal(data, f) }
	doc := nestedFilters(4, strings.Repeat("t", 100))
	want := unmarshalAs[filter](t, doc)
	var running sync.WaitGroup
	for range 8 {
		running.Go(func() {
			for range sized(500, 5000) {
				var got filter
				if err := json.Unmarshal(doc, &got); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("got %+v, %v", got, err)
					return
				}
			}
		})
	}
	running.Wait()
}

// The outer call has given up its text meanwhile, and needs it back to place the error.
func TestErrorAfterMethodSpoilsItsBytes(t *testing.T) {
	skipIfShort(t)
	onFilter = func(data []byte, f *plainFilter) error {
		err := callbacks["moved"](json.Config{}.WithDetailedErrors(true).Unmarshal, data, f)
		clear(data)
		return err
	}
	doc := bytes.Replace(nestedFilters(4, strings.Repeat("x", 3<<20)), []byte(`"N":2`), []byte(`"N":""`), 1)
	failure, ok := errors.AsType[*json.DecodeError](json.Unmarshal(doc, new(filter)))
	if !ok || !strings.Contains(failure.Reason, "found a string") {
		t.Errorf("got %v", failure)
	}
}

// A selfAware keeps the address at which it was decoded.
type selfAware struct{ at *selfAware }

func (s *selfAware) UnmarshalJSON([]byte) error {
	s.at = s
	return nil
}

// A Decoder validates before it decodes a type with methods, and then need not move elements.
func TestElementsWithMethodsInsideAreCountedFirst(t *testing.T) {
	const n = 100
	var got []struct{ Part selfAware }
	doc := "[" + strings.Repeat(`{"Part":"],"}, `, n-1) + `{"Part":[]} ]`
	must(t, json.NewDecoder(strings.NewReader(doc)).Decode(&got))
	if len(got) != n || cap(got) != n {
		t.Fatalf("the length is %d and the capacity %d, want %d", len(got), cap(got), n)
	}
	for i := range got {
		if got[i].Part.at != &got[i].Part {
			t.Fatalf("element %d has moved since its method ran", i)
		}
	}
}
