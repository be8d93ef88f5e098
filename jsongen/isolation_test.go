package jsongen_test

import (
	"fmt"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/gentest"
	"github.com/brisk-go/brisk/internal/json/gentest/version1"
)

// together runs each function many times, on a goroutine of its own. The race detector is the chief judge.
func together(functions ...func()) {
	var all sync.WaitGroup
	for _, f := range functions {
		all.Go(func() {
			for range 200 {
				f()
			}
		})
	}
	all.Wait()
}

func TestOnlyNamedFieldsAreTouched(t *testing.T) {
	routes := map[string]func(){
		"brisk":    func() {},
		"shadowed": func() { json.SetShadow(json.Shadow{Rate: 1, Report: func(d json.Difference) { t.Error(d) }}) },
		"standard": func() { json.UseStandard(true) },
	}
	for name, route := range routes {
		t.Run(name, func(t *testing.T) {
			route()
			defer json.UseStandard(false)
			defer json.SetShadow(json.Shadow{})
			var flat gentest.Flat
			var others gentest.Others
			var old version1.Order
			decoding := func(decode func([]byte) error, doc string, fails bool) func() {
				return func() {
					if err := decode([]byte(doc)); (err != nil) != fails {
						t.Errorf("%s: %v", doc, err)
					}
				}
			}
			together(
				decoding(flat.DecodeFlatJSON, `{"symbol":"A","where":{"X":1}}`, false),
				decoding(flat.DecodeFlatJSON, `{"price":2,"where":{"Y":3}}`, false),
				decoding(flat.DecodeFlatJSON, `{"open":"no bool","X":4}`, true),
				decoding(flat.DecodeFlatJSON, `{"symbol":"B","Y":9,`, true),
				func() { flat.Y++ },
				decoding(others.DecodeOthersJSON, `{"Strings":["a"]}`, false),
				func() { others.Any = new(int) },
				decoding(old.DecodeOrderJSON, `{"Ticks":[{}]}`, false),
				func() { old.Parent = new(version1.Order) },
			)
			want := gentest.Flat{Symbol: "A", Price: 2, Where: gentest.Point{X: 1, Y: 3}, Point: gentest.Point{X: 4, Y: 200}}
			if flat != want || len(others.Strings) != 1 || others.Any == nil || len(old.Ticks) != 1 || old.Parent == nil {
				t.Errorf("got %+v, %+v, %+v", flat, &others, old)
			}
		})
	}
}

func TestStringsOwnTheirMemory(t *testing.T) {
	var kept []string
	var dropped []weak.Pointer[byte]
	for i := range 100 {
		var v gentest.Nested
		padding := strings.Repeat("x", 100) // too long to be shared with an equal string
		if err := v.DecodeNestedJSON(fmt.Appendf(nil, `{"Unnamed":{"A":"a%d%s","B":"b%[1]d%s"}}`, i, padding)); err != nil {
			t.Fatal(err)
		}
		kept, dropped = append(kept, v.Unnamed.A), append(dropped, weak.Make(unsafe.StringData(v.Unnamed.B)))
	}
	runtime.GC()
	for i, p := range dropped {
		if p.Value() != nil {
			t.Fatalf("string %d is kept alive", i)
		}
	}
	runtime.KeepAlive(kept)
}
