package json_test

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shipment has every ordinary shape but maps and user methods.
type shipment struct {
	jsontest.Point3
	ID     uint64 `json:"id,string"`
	Small  int8
	Weight float32
	Price  float64
	Text   string
	Bytes  []byte
	Sent   time.Time
	Due    *time.Time `json:",omitempty"`
	Absent *int       `json:",omitzero"`
	Amount json.Number
	Grid   [2][]bool
	Extra  any
	Parts  []*shipment `json:",omitempty"`
}

func newShipment(parts int) *shipment {
	sent := time.Date(2031, 5, 6, 7, 8, 9, 10, time.FixedZone("", 3600))
	s := &shipment{
		ID: 1 << 60, Small: -3, Weight: 0.1, Price: 1e-9, Text: "<é>\n\xff" + strings.Repeat("text ", 20), Bytes: []byte("bytes"),
		Sent: sent, Due: &sent, Amount: "1.50", Grid: [2][]bool{{true}}, Extra: []any{"s", 1.5, nil},
	}
	for range parts {
		s.Parts = append(s.Parts, newShipment(0))
	}
	return s
}

func TestAllocations(t *testing.T) {
	if raceEnabled {
		t.Skip("sync.Pool drops items at random under the race detector")
	}
	for name, v := range map[string]any{
		"number": new(42), "tiny": &jsontest.Point{X: 1}, "small": newShipment(0), "medium": newShipment(sized(8, 80)),
	} {
		t.Run(name, func(t *testing.T) {
			count := func(f func() error) float64 {
				return testing.AllocsPerRun(sized(10, 50), func() { must(t, f()) })
			}
			atMost := func(what string, got, limit float64) {
				if got > limit {
					t.Errorf("%s allocates %v times, want at most %v", what, got, limit)
				}
			}
			doc, err := json.Marshal(v)
			must(t, err)
			buffer := make([]byte, 0, len(doc))
			marshal := count(func() error { _, err := json.Marshal(v); return err })
			atMost("Marshal", marshal, 1)
			atMost("Append", count(func() error { _, err := json.Append(buffer, v); return err }), 0)
			atMost("NewEncoder and Encode", count(func() error { return json.NewEncoder(io.Discard).Encode(v) }), marshal)

			into, reader := reflect.New(reflect.TypeOf(v).Elem()), new(bytes.Reader)
			unmarshal := count(func() error {
				into.Elem().SetZero()
				return json.Unmarshal(doc, into.Interface())
			})
			atMost("NewDecoder and Decode", count(func() error {
				into.Elem().SetZero()
				reader.Reset(doc)
				return json.NewDecoder(reader).Decode(into.Interface())
			}), unmarshal)
		})
	}
}

func unmarshalAs[T any](t *testing.T, doc []byte) (v T) {
	must(t, json.Unmarshal(doc, &v))
	return v
}

// hugeMessage streams an array of strings of about the given size.
func hugeMessage(size int) io.Reader {
	element := `"` + strings.Repeat("h", 1<<16) + `",`
	parts := []io.Reader{strings.NewReader("[")}
	for range size / len(element) {
		parts = append(parts, strings.NewReader(element))
	}
	return io.MultiReader(append(parts, strings.NewReader(`""]`))...)
}

// Small calls go on between collections, as in a server, since an idle
// sync.Pool would drop a huge buffer by itself.
func TestMemoryReturnsAfterHugeMessage(t *testing.T) {
	if testing.Short() || raceEnabled {
		t.Skip("needs several hundred megabytes")
	}
	const size = 100 << 20
	hugeValue := func() any { return slices.Repeat([]string{strings.Repeat("h", 1<<16)}, size>>16) }
	small := []byte(`["small"]`)
	var dec *json.Decoder
	var enc *json.Encoder
	tests := []struct {
		name        string
		huge, usual func() error
	}{
		{"Unmarshal", func() error {
			doc := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead+16))
			if _, err := doc.ReadFrom(hugeMessage(size)); err != nil {
				return err
			}
			return json.Unmarshal(doc.Bytes(), new([]string))
		}, func() error { return json.Unmarshal(small, new([]string)) }},
		{"Marshal",
			func() error { _, err := json.Marshal(hugeValue()); return err },
			func() error { _, err := json.Marshal("small"); return err }},
		{"one Decoder", func() error {
			dec = json.NewDecoder(io.MultiReader(hugeMessage(size), &drip{s: strings.Repeat(string(small), 1000), n: len(small)}))
			return dec.Decode(new([]string))
		}, func() error { return dec.Decode(new([]string)) }},
		{"one Encoder", func() error {
			enc = json.NewEncoder(io.Discard)
			enc.SetIndent("", " ")
			return enc.Encode(hugeValue())
		}, func() error { return enc.Encode("small") }},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			dec, enc = nil, nil
			before := heaptest.Live()
			must(t, test.huge())
			var retained int
			for range 4 {
				for range 50 {
					must(t, test.usual())
				}
				retained = heaptest.LiveWithPools() - before
			}
			if retained > size/10 {
				t.Errorf("%d MB are still held", retained>>20)
			}
		})
	}
}

func TestPoolsHoldNoUserValues(t *testing.T) {
	type payload struct {
		Names []string
		Index map[string]*jsontest.List // with a pointer, so never part of a tiny-allocator block
	}
	uses := map[string]func(*payload) error{
		"Marshal":   func(p *payload) error { _, err := json.Marshal(p); return err },
		"Encode":    func(p *payload) error { return json.NewEncoder(io.Discard).Encode(p) },
		"Unmarshal": func(p *payload) error { return json.Unmarshal([]byte(`{"Names":["a"],"Index":{"b":{}}}`), p) },
	}
	for name, use := range uses {
		p := &payload{Index: map[string]*jsontest.List{"a": {}, "b": {}}}
		must(t, use(p))
		root, element := weak.Make(p), weak.Make(p.Index["b"])
		runtime.GC() // once, so that the pools survive
		if root.Value() != nil || element.Value() != nil {
			t.Errorf("%s keeps its argument alive", name)
		}
	}
}

// A block with the wrong type for the collector loses what it points to.
func TestResultsSurviveCollection(t *testing.T) {
	forSeeds(t, 2, func(c *checker, g *jsontest.Gen) {
		types, docs := make([]reflect.Type, 40), make([][]byte, 40)
		for i := range types {
			types[i] = reflect.SliceOf(g.Type())
			docs[i] = g.Document(reflect.Zero(types[i]))
		}
		c.agree(func(lib library, r *report) {
			var results []any
			for range 2 {
				runtime.GC()
				for i, typ := range types {
					v := reflect.New(typ).Interface()
					r.error("Unmarshal", lib.Unmarshal(docs[i], v))
					results = append(results, v)
				}
			}
			for i, v := range results {
				r.value(fmt.Sprint("result ", i), v)
			}
		})
	})
}
