package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/jsontest"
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
	values := []string{"-", "-0", "00", "01", "-01", "1.", "1.0", "1e1", "1E1", "1x", "+1", "true", `"1"`}
	for _, edge := range [][2]int64{{2, 7}, {2, 8}, {2, 15}, {2, 16}, {2, 31}, {2, 32}, {2, 63}, {2, 64}, {10, 16}, {10, 17}, {10, 18}, {10, 19}, {10, 32}} {
		power := new(big.Int).Exp(big.NewInt(edge[0]), big.NewInt(edge[1]), nil)
		for step := range int64(3) {
			n := new(big.Int).Add(power, big.NewInt(step-1)).String()
			values = append(values, n, "-"+n)
		}
	}
	c := newChecker(t)
	for _, zero := range sized([]any{int64(0), uint16(0)}, []any{int8(0), int16(0), int32(0), int64(0), uint8(0), uint16(0), uint32(0), uint64(0), float32(0), 0.0, false}) {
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

// A long list has more strings than one run may owe, and fills many chunks.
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
		v := []any{strings.Repeat(string(rune('a'+i)), 1000*max(size, -size)), "<"}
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
