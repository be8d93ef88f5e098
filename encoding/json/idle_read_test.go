package json_test

import (
	"bytes"
	"io"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// A stalledReader gives its text, and then waits.
type stalledReader struct {
	text *strings.Reader
	wait func()
}

func (r stalledReader) Read(p []byte) (int, error) {
	if r.text.Len() == 0 {
		r.wait()
	}
	return r.text.Read(p)
}

func TestWaitingReadersHoldLittle(t *testing.T) {
	skipIfShort(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that all use one pool
	type message struct {
		Items []struct{ Text string }
		Any   any
		Text  string
	}
	large := `{"Items":[` + strings.Repeat(`{},`, 30_000) + `{}],"Any":[` + strings.Repeat(`null,`, 30_000) + `0],"Text":"\n` + strings.Repeat("t", 1<<20) + `"}`
	stalled := func(text string, wait func()) io.Reader {
		return stalledReader{strings.NewReader(text), sync.OnceFunc(wait)}
	}
	decodeAll := func(dec *json.Decoder) {
		for dec.Decode(new(message)) == nil {
		}
	}
	afterLarge, arrayAfterLarge := large+"\n{", "["+large+",{"
	streams := map[string]func(wait func()){
		"a new Decoder":               func(wait func()) { decodeAll(json.NewDecoder(stalled("", wait))) },
		"a Decoder within a value":    func(wait func()) { decodeAll(json.Strict.NewDecoder(stalled(`{"Items":[`, wait))) },
		"a Decoder after a large one": func(wait func()) { decodeAll(json.Strict.NewDecoder(stalled(afterLarge, wait))) },
		"a Decoder between calls": func(wait func()) {
			dec := json.NewDecoder(strings.NewReader(`{} {"Text":"the next value"}`))
			_ = dec.Decode(new(message))
			wait()
			runtime.KeepAlive(dec)
		},
		"ReadArray after a large one": func(wait func()) {
			for _, err := range json.ReadArray[message](stalled(arrayAfterLarge, wait), "", json.Config{}) {
				if err != nil { // the array is cut short
					return
				}
			}
		},
		"ReadArray in the loop's body": func(wait func()) {
			for _, err := range json.ReadArray[message](strings.NewReader(`[{}]`), "", json.Config{}) {
				if err != nil {
					t.Error(err)
				}
				wait()
			}
		},
	}
	for name, stream := range streams {
		const count = 8
		waiting, end := make(chan struct{}), make(chan struct{})
		var running sync.WaitGroup
		before := heaptest.Live()
		for range count {
			unmarshalAs[message](t, []byte(large)) // another request, which ends
			running.Go(func() { stream(func() { waiting <- struct{}{}; <-end }) })
			<-waiting
		}
		if each := (heaptest.Live() - before) / count; each > 160<<10 {
			t.Errorf("%s holds %d KiB", name, each>>10)
		}
		close(end)
		running.Wait()
	}
	runtime.KeepAlive(streams)
}

func TestEarlyErrorInHugeInputCostsLittle(t *testing.T) {
	skipIfShort(t)
	huge := bytes.Repeat([]byte("["), 32<<20)
	for _, start := range []string{"", "?", "[] ", `{"a":`} {
		copy(huge, start)
		for name, accepts := range map[string]func() bool{
			"Unmarshal": func() bool { return json.Unmarshal(huge, new(struct{})) == nil },
			"in detail": func() bool { return json.Config{}.WithDetailedErrors(true).Unmarshal(huge, new(struct{})) == nil },
			"Valid":     func() bool { return json.Valid(huge) },
		} {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			accepted := accepts()
			runtime.ReadMemStats(&after)
			if spent := after.TotalAlloc - before.TotalAlloc; accepted || spent > 4<<20 {
				t.Errorf("%s of %q...: accepted %v, with %d MB", name, start, accepted, spent>>20)
			}
		}
	}
}

func TestHugeInputIsNotCutShort(t *testing.T) {
	skipIfShort(t)
	const size = 5 << 20
	for _, doc := range []string{
		"[]" + strings.Repeat(" ", size), strings.Repeat(" ", size) + "[]", `"` + strings.Repeat(`\u00e9`, size/6) + `"`,
		"0." + strings.Repeat("1", size), "[" + strings.Repeat("false,", size/6) + "true]",
	} {
		if !json.Valid([]byte(doc)) || json.Valid([]byte(doc+"?")) {
			t.Errorf("%.10q... is misjudged", doc)
		}
	}
}
