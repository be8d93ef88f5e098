package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// These tests go to the limits at which the assembly hands a run of values back to Go.

// checkEverywhere decodes value as a member, a pointer's target, an element and an item of an array.
func checkEverywhere(c *checker, typ reflect.Type, value string) {
	fields := reflect.StructOf([]reflect.StructField{
		{Name: "A", Type: typ}, {Name: "B", Type: reflect.PointerTo(typ)}, {Name: "C", Type: reflect.SliceOf(typ)},
		{Name: "D", Type: reflect.SliceOf(reflect.ArrayOf(2, typ))},
	})
	for _, form := range []string{`{"A":#}`, `{"B":#}`, `{"X":#,"A":null}`, `{"C":[#,#]}`, `{"D":[[#,#],[#],[#,#,#], [ # , # ]]}`} {
		checkUnmarshal(c, target{typ: fields}, []byte(strings.ReplaceAll(form, "#", value)))
	}
}

func TestIntegersAtEveryLimit(t *testing.T) {
	values := []string{"-", "-0", "00", "01", "-01", "1.", "1.0", "1e1", "1E1", "1x", "+1", "true", `"1"`, "  null", "  1"}
	values = append(values, "16777217.000000001") // as a float64, it is halfway between two float32s
	for _, edge := range [][2]int64{{2, 7}, {2, 8}, {2, 15}, {2, 16}, {2, 31}, {2, 32}, {2, 63}, {2, 64}, {10, 16}, {10, 17}, {10, 18}, {10, 19}, {10, 32}} {
		power := new(big.Int).Exp(big.NewInt(edge[0]), big.NewInt(edge[1]), nil)
		for step := range int64(3) {
			n := new(big.Int).Add(power, big.NewInt(step-1)).String()
			values = append(values, n, "-"+n)
		}
	}
	c := newChecker(t)
	for _, zero := range sized([]any{int64(0), uint16(0), float32(0)}, []any{int8(0), int16(0), int32(0), int64(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0, false}) {
		for _, value := range values {
			checkEverywhere(c, reflect.TypeOf(zero), value)
		}
	}
}

func TestStringsOfEveryLength(t *testing.T) {
	c := newChecker(t)
	for n := 0; n < 1100; n += sized(97, 1) {
		checkEverywhere(c, reflect.TypeFor[string](), `"`+strings.Repeat("0123456789", 110)[:n]+[...]string{"", "", `\n`, "\xff"}[n%4]+`"`)
	}
}

type runItem struct {
	Name, Note string
	Count      *int
	Live       *bool
	Tags       []string
	Width      float32

	ANameThatIsTooLongForOneVectorOfBytes           int
	ANameThatIsTooLongForOneVectorOfBytesAndOneHalf int
}

func TestRepeatedKeysInOneRun(t *testing.T) {
	members := []string{`"Name":"a"`, `"Name":"bc"`, `"Name":null`, `"Count":1`, `"Count":null`, `"Count":"x"`, `"Live":true`, `"Live":null`, `"Tags":[]`, `"Tags":["t"]`, `"Tags":null`}
	c := newChecker(t)
	for _, a := range members {
		for _, b := range members {
			for _, last := range sized(members[4:5], members) {
				checkUnmarshal(c, target{typ: reflect.TypeFor[runItem]()}, []byte("{"+a+","+b+","+last+"}"))
			}
		}
	}
}

// A run goes from one object or array to the next by itself, once the slice has room for more.
func TestRunsWithEveryByteDamaged(t *testing.T) {
	type row struct{ A int }
	into, c := target{typ: reflect.TypeFor[struct {
		R []row
		P [][2]int
	}]()}, newChecker(t)
	const doc = `{"R":[{"A":1},{"A":2},{"A":3},{"x":false,"y":"z","A":4}],"P":[[1,2],[3,4],[56,78],[90,12]]}`
	for i := range len(doc) {
		for _, b := range sized([]string{"", "x", "\x01"}, []string{"", "x", "\x01", " ", ",", ":", `"`, `\`, "{", "}", "[", "]", "0"}) {
			checkUnmarshal(c, into, []byte(doc[:i]+b+doc[i+1:]))
		}
	}
	// A word of the bitmap reaches from 57 to 64 bytes ahead.
	for n := sized(56, 0); n < sized(66, 130); n++ {
		for _, token := range strings.Split(`,:[]{}`, "") {
			checkUnmarshal(c, into, []byte(strings.ReplaceAll(doc, token, strings.Repeat(" ", n)+token+strings.Repeat(" ", n))))
		}
		for shift := range 8 {
			long := strings.Repeat(" ", shift) + strings.Replace(doc, "z", strings.Repeat("z", n)+`"`+strings.Repeat("z", max(0, 63-n)), 1)
			checkUnmarshal(c, into, []byte(long))
		}
	}
	checkUnmarshal(c, into, []byte(strings.Replace(doc, `{"A":3}`, "{}", 1)))
}

// Keys that miss the expected field are hashed, and known by three words.
func TestKeysThatDifferInOneByte(t *testing.T) {
	c := newChecker(t)
	for _, n := range sized([]int{7, 22, 24, 29}, []int{1, 2, 7, 8, 9, 16, 17, 22, 24, 25, 29, 30, 45, 46}) {
		name := strings.Repeat("k", n)
		into := target{typ: reflect.StructOf([]reflect.StructField{
			{Name: "A", Type: reflect.TypeFor[int]()}, {Name: "B", Type: reflect.TypeFor[int](), Tag: reflect.StructTag(`json:"` + name + `"`)},
		})}
		for i := range n {
			for _, other := range append(strings.Split("abcdefghijlmnopqrstuvwxyzK\u212a", ""), "", "kk", `\u006b`) {
				checkUnmarshal(c, into, []byte(`{"`+name[:i]+other+name[i+1:]+`":1}`))
			}
		}
	}
	// The table lacks a name that two fields claim.
	checkUnmarshal(c, target{typ: reflect.TypeFor[struct{ A, Bc, BC int }]()}, []byte(`{"bc":1}`))
}

// In some of these tables the last slot is taken, so that a search has to wrap around.
func TestKeysInFullTables(t *testing.T) {
	c, g := newChecker(t), jsontest.New(1)
	for range 200 {
		var fields []reflect.StructField
		doc := "{"
		for k := range 15 {
			name := fmt.Sprint("F", k, "_", g.IntN(1e6))
			fields = slices.Insert(fields, 0, reflect.StructField{Name: name, Type: reflect.TypeFor[bool]()})
			doc += `"` + name + `":true,`
		}
		checkUnmarshal(c, target{typ: reflect.StructOf(fields)}, []byte(doc+`"":0}`))
	}
}

func TestRunsAtTheDepthLimit(t *testing.T) {
	type node struct {
		Next  *node
		Pairs [][1]int
	}
	for brackets, core := range []string{`{"Pairs":null}`, `{"Pairs":[]}`, `{"Pairs":[[1]]}`} {
		for _, depth := range []int{maxDepth, maxDepth + 1} {
			doc := []byte(nested(`{"Next":`, core, "}", depth-1-brackets))
			if err, want := json.Unmarshal(doc, new(node)), stdjson.Unmarshal(doc, new(node)); fmt.Sprint(err) != fmt.Sprint(want) {
				t.Errorf("%s at depth %d: got %.100v, want %.100v", core, depth, err, want)
			}
		}
	}
}

// Nothing here stops a run but the number of writes that may be pending, and the end of a shared block.
func TestRunsStayWithinBlocks(t *testing.T) {
	type row struct {
		S string
		P *int64
	}
	var want struct {
		Strings  []string
		Pointers []struct{ P *int64 }
		Rows     []row
	}
	for i := range int64(3000) {
		r := row{strings.Repeat("s", int(i%41)), &i}
		want.Strings, want.Pointers, want.Rows = append(want.Strings, r.S), append(want.Pointers, struct{ P *int64 }{r.P}), append(want.Rows, r)
	}
	doc, _ := stdjson.Marshal(want)

	// Leave the allocator holes for blocks, each before a block that must stay zero.
	var guards []*[mem.BlockSize]byte
	for range 500 {
		guards = append(guards, new([mem.BlockSize]byte))
	}
	guards = slices.DeleteFunc(guards, func(g *[mem.BlockSize]byte) bool { return uintptr(unsafe.Pointer(g))/mem.BlockSize%2 == 0 })
	runtime.GC()

	got := want
	for _, c := range []json.Config{{}, json.Fastest} {
		got.Strings, got.Pointers, got.Rows = nil, nil, nil
		if err := c.Unmarshal(doc, &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("another result, and the error %v", err)
		}
	}
	if slices.ContainsFunc(guards, func(g *[mem.BlockSize]byte) bool { return *g != [mem.BlockSize]byte{} }) {
		t.Error("a write has passed the end of a block")
	}
	if slices.ContainsFunc(got.Rows, func(r row) bool { return uintptr(unsafe.Pointer(r.P))%unsafe.Alignof(*r.P) != 0 }) {
		t.Error("a pointer is not aligned")
	}
}

// A long list fills many chunks, and its keys and indentation pass the width of a vector.
func TestLongRuns(t *testing.T) {
	items := make([]runItem, sized(150, 1500))
	for i := range items {
		items[i] = runItem{fmt.Sprint(i), strings.Repeat("n", i%70), new(i - 9), new(i%3 == 0), []string{}, float32(i) / 8, i, i}
	}
	c, g := newChecker(t), jsontest.New(1)
	for _, width := range sized([]int{0, 2}, []int{0, 1, 2, 27, 28, 33, 70}) {
		doc, _ := stdjson.Marshal(items)
		if width > 0 {
			doc, _ = stdjson.MarshalIndent(items, "", strings.Repeat(" ", width))
		}
		var got []runItem
		err := json.Unmarshal(doc, &got)
		if runtime.GC(); err != nil || !reflect.DeepEqual(got, items) {
			t.Errorf("indented by %d: another result, and the error %v", width, err)
		}
		for range sized(2, 60) {
			damaged := bytes.Clone(doc[:bytes.Index(doc, []byte(`"5"`))])
			damaged = append(damaged[:bytes.LastIndexByte(damaged, ',')], ']')
			damaged[g.IntN(len(damaged))] = jsontest.Pick[byte](g, ' ', ',', '"', '{', '}', ':', '0', 'x')
			checkUnmarshal(c, target{typ: reflect.TypeOf(items)}, damaged)
			checkText(c, damaged, "", " ")
		}
	}
}

// Marshal writes in place once large results have had about one size.
func TestLargeResultsThatChangeSize(t *testing.T) {
	var kept, wanted [][]byte
	for i, size := range []int{200, 200, 201, 205, 199, 900, 900, 900, 900, 1, 200, 200, 200, -200, 200, 200, 150} {
		v := []any{strings.Repeat(string(rune('a'+i)), 1500*max(size, -size)), "<"}
		if size < 0 {
			v[1] = make(chan int)
		}
		want, wantErr := stdjson.Marshal(v)
		got, err := json.Marshal(v)
		if fmt.Sprint(err) != fmt.Sprint(wantErr) || !bytes.Equal(got[:cap(got)], want) {
			t.Fatalf("call %d: %d bytes of %d and %v; want %d and %v", i, len(got), cap(got), err, len(want), wantErr)
		}
		kept, wanted = append(kept, got), append(wanted, want)
	}
	if !reflect.DeepEqual(kept, wanted) {
		t.Error("a later call has changed a result")
	}
}

// A result that is written in place keeps spare room alive, which a small one must not.
func TestResultsThatShrinkSlowly(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that every call gets the same encoder
	text := strings.Repeat("a", 300<<10)
	for ; len(text) > 1000; text = text[len(text)/40:] {
		_, _ = json.Marshal(text)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	const calls = 100
	for range calls {
		_, _ = json.Marshal(text)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / calls; each > 50<<10 {
		t.Errorf("a result of %d bytes takes %d", len(text), each)
	}
}
