package stresstest

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A catalog is a message of which a service keeps a part of one entry.
type catalog struct {
	Entries []entry `proto:"1"`
}

type entry struct {
	Name    string   `proto:"1"`
	Note    *string  `proto:"2"`
	Blob    []byte   `proto:"3"`
	Numbers []int64  `proto:"4" csv:"-"`
	Tags    []string `proto:"5" csv:"-"`
	Owner   *owner   `proto:"6" csv:"-"`
	Text    string   `proto:"7"`
}

type owner struct {
	ID   int64  `proto:"1"`
	Name string `proto:"2"`
}

const entries = 100

func newCatalog() catalog {
	const short = "sixteen letters."
	return catalog{slices.Repeat([]entry{{
		short, new(short), []byte(short), []int64{1, 2, 3, 4}, []string{short, short}, &owner{1, short}, strings.Repeat("x", 400),
	}}, entries)}
}

// ownMessage is the bound of a part that may keep all of its message, but no other.
const ownMessage = -1

// The bounds are in bytes for each message. A part's own size, up to small, comes on top.
var parts = []struct {
	name             string
	keep             func(*entry) any
	shared, separate int
	flat             bool // a row of CSV has it
}{
	{"string", func(e *entry) any { return e.Name }, mem.BlockSize, 0, true},
	{"*string", func(e *entry) any { return e.Note }, mem.BlockSize + 128, 0, true},
	{"[]byte", func(e *entry) any { return e.Blob }, mem.BlockSize, 0, true},
	{"[]int64", func(e *entry) any { return e.Numbers }, mem.BlockSize, mem.BlockSize, false},
	{"[]string", func(e *entry) any { return e.Tags }, ownMessage, ownMessage, false},
	{"*struct", func(e *entry) any { return e.Owner }, mem.BlockSize, 0, false},
	{"cloned []string", func(e *entry) any { return slices.Clone(e.Tags) }, 2 * mem.BlockSize, 0, false},
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

// retained decodes messages, keeps something of each, and returns the bytes that each holds. It
// counts what letting go frees, which leaves out whatever the library itself holds.
func retained(t *testing.T, f *format, data []byte, keep func([]entry) any) int {
	kept := make([]any, 8)
	for i := range kept {
		v := reflect.New(f.typ).Interface()
		if err := f.decode(&pipe{data: data}, v); err != nil {
			t.Fatal(err)
		}
		switch v := v.(type) {
		case *catalog:
			kept[i] = keep(v.Entries)
		case *[]catalog:
			kept[i] = keep((*v)[0].Entries)
		case *[]entry:
			kept[i] = keep(*v)
		}
	}
	runtime.GC() // with the next, empties the pools
	holding := liveBytes()
	clear(kept)
	freed := holding - liveBytes()
	runtime.KeepAlive(kept)
	return freed / len(kept)
}

// With -v it prints what it measures.
func TestRetainedHeap(t *testing.T) {
	if testing.Short() {
		t.Skip("measures the heap")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // collections are quicker, and all use one pool
	const small = 256
	c := newCatalog()
	sources := map[reflect.Type]any{
		reflect.TypeFor[catalog](): &c, reflect.TypeFor[[]catalog](): &[]catalog{c}, reflect.TypeFor[[]entry](): &c.Entries,
	}
	for _, f := range slices.Concat(configurable[catalog, entry](false), configurable[catalog, entry](true), unconfigurable[catalog]()) {
		var p pipe
		if err := f.encode(&p, sources[f.typ]); err != nil {
			t.Fatal(f.name, err)
		}
		all := retained(t, &f, p.data, func(list []entry) any { return list })
		figures := fmt.Sprintf("%-24s all %d", f.name, all)
		for _, part := range parts {
			if f.tag == "csv" && !part.flat {
				continue
			}
			bound := part.shared
			if strings.HasSuffix(f.name, "separate") {
				bound = part.separate
			}
			if f.tag == "gob" {
				bound = 0
			} else if bound == ownMessage {
				bound = all
			}
			got := retained(t, &f, p.data, func(list []entry) any { return part.keep(&list[entries/2]) })
			if got > bound+small {
				t.Errorf("%s: a kept %s holds %d bytes, want at most %d", f.name, part.name, got, bound+small)
			}
			figures += fmt.Sprintf(", %s %d", part.name, got)
		}
		t.Log(figures)
	}
}
