package stresstest

import (
	stdjson "encoding/json"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"weak"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// A catalog is a message of which a service keeps some parts.
type catalog struct {
	Entries []entry `proto:"1"`
}

type entry struct {
	Name    string            `proto:"1"`
	Code    string            `proto:"2"`
	Empty   string            `proto:"3"`
	Text    string            `proto:"4"`
	Note    *string           `proto:"5"`
	Count   *int64            `proto:"6"`
	Blob    []byte            `proto:"7"`
	Numbers []int64           `proto:"8" csv:"-"`
	Tags    []string          `proto:"9" csv:"-"`
	Owner   *owner            `proto:"10" csv:"-"`
	Owners  []owner           `proto:"11" csv:"-"`
	Labels  map[string]string `proto:"12" csv:"-" xml:"-"`
	Word    any               `proto:"13" csv:"-" xml:"-"`
	Ratio   any               `proto:"14" csv:"-" xml:"-"`
	List    any               `proto:"15" csv:"-" xml:"-"`
}

type owner struct {
	ID   int64  `proto:"1"`
	Name string `proto:"2"`
}

// A service keeps parts of one entry in every keptEvery.
const entries, keptEvery = 640, 10

// newCatalog has no string twice, so that none can be shared.
func newCatalog() (c catalog) {
	serial := 0
	text := func(size int) string {
		serial++
		return fmt.Sprintf("%0*x", size, serial)
	}
	for i := range entries {
		c.Entries = append(c.Entries, entry{
			Name: text(16), Code: text(5), Text: text(400), Note: new(text(16)), Count: new(int64(i + 1)), Blob: []byte(text(16)),
			Numbers: []int64{1, 2, 3, 4}[:1+i%4], Tags: []string{text(16), text(16)}, Owner: &owner{1, text(16)},
			Owners: []owner{{1, text(16)}, {2, text(16)}, {3, text(16)}}[:1+i/25%3],
			Labels: map[string]string{text(16): text(16)}, Word: text(16), Ratio: float64(i) + 0.5, List: []any{text(16), 0.5},
		})
	}
	return c
}

// Each part is copied from the field of its name, unless it has a function that takes something out of that field.
var parts = []struct {
	field, name string
	take        func(from *entry) string
}{
	{field: "Name"}, {field: "Code"}, {field: "Empty"}, {field: "Text"}, {field: "Note"}, {field: "Count"}, {field: "Blob"},
	{field: "Numbers"}, {field: "Tags"}, {field: "Owner"}, {field: "Owners"}, {field: "Labels"},
	{field: "Word"}, {field: "Ratio"}, {field: "List"},
	{"Note", "'s text", func(e *entry) string { return *e.Note }},
	{"Tags", "' first", func(e *entry) string { return e.Tags[0] }},
	{"Word", "'s text", func(e *entry) string { return e.Word.(string) }},
	{"Labels", "' key", func(e *entry) string {
		for key := range e.Labels {
			return key
		}
		panic("no label")
	}},
}

// entriesBy returns a function that decodes a catalog anew by f.
func entriesBy(t *testing.T, f format, c *catalog) func() []entry {
	sources := map[reflect.Type]any{
		reflect.TypeFor[catalog](): c, reflect.TypeFor[[]catalog](): &[]catalog{*c}, reflect.TypeFor[[]entry](): &c.Entries,
	}
	var encoded pipe
	if err := f.encode(&encoded, sources[f.typ]); err != nil {
		t.Fatal(f.name, err)
	}
	return func() []entry {
		v := reflect.New(f.typ).Interface()
		if err := f.decode(&pipe{data: encoded.data}, v); err != nil {
			t.Fatal(f.name, err)
		}
		switch v := v.(type) {
		case *catalog:
			return v.Entries
		case *[]catalog:
			return (*v)[0].Entries
		}
		return *v.(*[]entry)
	}
}

// retained returns the bytes that each kept part holds, or -1 for a part that the format with the given tag lacks.
// It counts what letting go frees, which leaves out whatever the library itself holds.
func retained(tag string, decode func() []entry) []int {
	sizes := make([]int, len(parts))
	kept := make([]entry, entries/keptEvery)
	for k, part := range parts {
		if field, _ := reflect.TypeFor[entry]().FieldByName(part.field); field.Tag.Get(tag) == "-" {
			sizes[k] = -1
			continue
		}
		all := decode()
		for i := range kept {
			if from := &all[i*keptEvery]; part.take != nil {
				kept[i].Name = part.take(from)
			} else {
				reflect.ValueOf(&kept[i]).Elem().FieldByName(part.field).Set(reflect.ValueOf(from).Elem().FieldByName(part.field))
			}
		}
		holding := heaptest.Live()
		clear(kept)
		sizes[k] = (holding - heaptest.LiveWithPools() + len(kept)/2) / len(kept)
	}
	runtime.KeepAlive(kept)
	return sizes
}

// With -v it prints what it measures.
func TestRetainedHeap(t *testing.T) {
	if testing.Short() {
		t.Skip("measures the heap")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // collections are quicker, and all use one pool
	c := newCatalog()
	standard := formatOf("encoding/json", "json",
		func(p *pipe, v *catalog) (err error) { p.data, err = stdjson.Marshal(v); return err },
		func(p *pipe, v *catalog) error { return stdjson.Unmarshal(p.data, v) })
	want := retained(standard.tag, entriesBy(t, standard, &c))
	if want[0] != len(c.Entries[0].Name) {
		t.Fatalf("the measure is off: a string of 16 bytes holds %d", want[0])
	}
	log := func(name string, sizes []int) {
		var line strings.Builder
		for k, part := range parts {
			fmt.Fprintf(&line, " %s%s %d,", part.field, part.name, sizes[k])
		}
		t.Logf("%-24s%s", name, line.String())
	}
	log(standard.name, want)
	for _, f := range slices.Concat(configurable[catalog, entry](true), unconfigurable[catalog]()) {
		got := retained(f.tag, entriesBy(t, f, &c))
		log(f.name, got)
		for k, part := range parts {
			if got[k] > want[k]*5/4 {
				t.Errorf("%s: a kept %s%s holds %d bytes, and %d with encoding/json", f.name, part.field, part.name, got[k], want[k])
			}
		}
	}
	// With shared blocks, a part without pointers holds at most its block.
	for _, f := range configurable[catalog, entry](false) {
		got := retained(f.tag, entriesBy(t, f, &c))
		log(f.name, got)
		for k, part := range parts {
			if slices.Contains([]string{"Name", "Text", "Count", "Blob", "Numbers"}, part.field) && got[k] > mem.BlockSize {
				t.Errorf("%s: a kept %s holds %d bytes", f.name, part.field, got[k])
			}
		}
	}
}

// Each of these parts is dropped while the rest of its entry, and every other entry, is kept.
func TestDroppedPartsAreCollected(t *testing.T) {
	c := newCatalog()
	c.Entries = c.Entries[:20]
	for _, f := range slices.Concat(configurable[catalog, entry](true), unconfigurable[catalog]()) {
		all := entriesBy(t, f, &c)()
		e := &all[len(all)/2]
		var ran atomic.Int32
		want := int32(1)
		runtime.SetFinalizer(e.Note, func(*string) { ran.Add(1) })
		runtime.SetFinalizer(all[0].Count, func(*int64) {}) // which may share a tiny block, but must be allowed
		blob := weak.Make(&e.Blob[0])
		if f.tag != "csv" {
			runtime.SetFinalizer(e.Owner, func(*owner) { ran.Add(1) })
			runtime.SetFinalizer(&e.Tags[0], func(*string) { ran.Add(1) })
			runtime.AddCleanup(&e.Owners[0], func(ran *atomic.Int32) { ran.Add(1) }, &ran)
			want += 3
		}
		e.Note, e.Blob, e.Owner, e.Tags, e.Owners = nil, nil, nil, nil, nil
		for tries := 0; tries < 1000 && (ran.Load() < want || blob.Value() != nil); tries++ {
			runtime.GC()
			time.Sleep(time.Millisecond)
		}
		if ran.Load() != want || blob.Value() != nil {
			t.Errorf("%s: %d of %d finalizers and cleanups have run; the weak pointer is %p", f.name, ran.Load(), want, blob.Value())
		}
		runtime.KeepAlive(all)
	}
}
