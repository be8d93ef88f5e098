package msgpack_test

import (
	"errors"
	"math"
	"math/big"
	"net/url"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

type (
	tagged struct {
		A      int `json:"x" msgpack:"a"`
		B      int `json:"b,string"`
		C      int `json:"-" msgpack:"c"`
		D      int `json:"d" msgpack:"-"`
		E      int `json:"-"`
		hidden int
		F      time.Duration `brisk:"duration=s"`
	}
	base     struct{ ID int }
	Extra    struct{ Note, More string }
	embedder struct {
		base
		*Extra
		Name string
	}
	point struct {
		_msgpack struct{} `msgpack:",as_array"`
		X, Y     int
	}
	pin struct {
		point
		Z int
	}
	namedPin struct {
		point `json:"at"`
	}
	patch struct {
		Name brisk.Optional[string] `json:"name,omitzero"`
	}
	even int
)

func (e *even) IsZero() bool { return *e%2 == 0 }

func TestStructs(t *testing.T) {
	checkBothWays(t, sorted, []pair{
		{tagged{A: 1, B: 2, C: 3, F: 4}, "84 'a'01 'b'02 'c'03 'F'04"},
		{embedder{base{1}, nil, "n"}, "82 'ID'01 'Name''n'"},
		{embedder{base{1}, &Extra{"x", ""}, "n"}, "84 'ID'01 'Note''x' 'More'a0 'Name''n'"},
		{point{X: 1, Y: 2}, "920102"},
		{pin{point{X: 1, Y: 2}, 3}, "83 'X'01 'Y'02 'Z'03"}, {namedPin{point{X: 1, Y: 2}}, "81 'at' 920102"},
		{patch{}, "80"}, {patch{brisk.Null[string]()}, "81'name'c0"}, {patch{brisk.Some("")}, "81'name'a0"},
		{box[*int]{new(1)}, "81'V'01"}, {[1]*int{new(1)}, "9101"},
		{struct{ Mu sync.Mutex }{}, "81'Mu'80"},
	})
	checkBothWays(t, arrays, []pair{
		{tagged{A: 1, B: 2, C: 3, F: 4}, "9401020304"},
		{embedder{base{1}, nil, "n"}, "94 01 c0 c0 'n'"}, {embedder{base{1}, &Extra{"x", ""}, "n"}, "94 01 'x' a0 'n'"},
		{box[patch]{}, "9180"},
	})
	checkDecoding(t, sorted, []pair{
		{Extra{"a", "b"}, "83 'More''b' 'unknown' 92 81 01 02 d40100 d9044e6f7465'a'"},
		{Extra{"a", "b"}, "82 'NOTE''a' 'more''b'"}, {Extra{Note: "b"}, "83 'Note''a' a001 'Note''b'"},
		{Extra{Note: "a"}, "91'a'"}, {Extra{"a", "b"}, "93'a''b'9101"}, {point{Y: 2}, "81'Y'02"},
		{struct{ Ab, AB, Ярд int }{1, 2, 3}, "83 'AB'02 'ab'01 'яРД'03"},
	})
}

func TestOmission(t *testing.T) {
	type empties struct {
		B bool            `json:",omitempty"`
		I int16           `json:",omitempty"`
		F float64         `json:",omitempty"`
		G float32         `json:",omitempty"`
		S []int           `json:",omitempty"`
		M map[int]int     `json:",omitempty"`
		A [0]int          `json:",omitempty"`
		P *int            `json:",omitempty"`
		X any             `json:",omitempty"`
		T struct{ V int } `json:",omitempty"`
	}
	type zeros struct {
		S []int       `json:",omitzero"`
		M map[int]int `json:",omitzero"`
		T time.Time   `json:",omitzero"`
		P *time.Time  `json:",omitzero"`
		E even        `json:",omitzero"`
		B even        `json:",omitzero,omitempty"`
		V box[string] `json:",omitzero"`
	}
	minus := math.Copysign(0, -1)
	checkEncoding(t, sorted, []pair{
		{empties{F: minus, G: float32(minus), S: []int{}, M: map[int]int{}}, "81'T'81'V'00"},
		{empties{B: true, I: 256, P: new(0), X: 0}, "85 'B'c3 'I'cd0100 'P'00 'X'00 'T'81'V'00"},
		{zeros{T: time.Time{}.In(time.FixedZone("", 1)), P: new(time.Time), E: 2, B: 4}, "80"},
		{zeros{S: []int{}, M: map[int]int{}, E: 1, B: 3}, "84 'S'90 'M'80 'E'01 'B'03"},
	})
}

func TestRequiredAndUnknownFields(t *testing.T) {
	type node struct {
		ID   int   `brisk:"required"`
		Next *node `json:"next" brisk:"required"`
	}
	checkDecoding(t, sorted, []pair{{node{1, &node{ID: 2}}, "82 'next' 82'ID'02'next'c0 'id'01"}, {node{ID: 1}, "9201c0"}})
	for input, want := range map[string]string{
		"81'ID'01": `"next" is missing`, "c0": `"ID" is missing`, "9101": `"next" is missing`, "82'ID'c0'next'c0": `"ID" is nil`,
		"82'ID'01'next'81'next'c0": `in "/next": the required field "ID" is missing`, "81'next'82'ID'01'next'c0": `0: the required field "ID"`,
	} {
		_, err := decode(t, sorted, wire(input), reflect.TypeFor[node]())
		wantError(t, err, want)
	}
	strict := sorted.WithRejectUnknownFields(true)
	wantError(t, strict.Unmarshal(wire("82'V'01'w'02"), new(box[int])), `offset 4, in "/w": unknown field`)
	wantError(t, strict.Unmarshal(wire("920102"), new(box[int])), `offset 2, in "/1": unknown field`)
}

type (
	onlyJSON   struct{ n int }
	partlyJSON struct {
		Name   string
		Others map[string]any `json:"-"`
	}
	whollyJSON struct {
		Name  string
		cache []byte `msgpack:"-"`
		mu    *sync.Mutex
	}
	author struct{ name string }
	signed struct {
		author
		Title string
	}
	leftovers struct {
		Rest map[string]any `json:"-"`
	}
	extensible struct {
		*leftovers
		Title string
	}
	event struct {
		time.Time
		Name string
	}
	selfPointer *selfPointer
	shape       interface{ area() int }
	square      struct{ Side int }
)

func (onlyJSON) MarshalJSON() ([]byte, error)   { return []byte("1"), nil }
func (partlyJSON) MarshalJSON() ([]byte, error) { return []byte("1"), nil }
func (whollyJSON) MarshalJSON() ([]byte, error) { return []byte("1"), nil }
func (signed) MarshalJSON() ([]byte, error)     { return []byte("1"), nil }
func (extensible) MarshalJSON() ([]byte, error) { return []byte("1"), nil }
func (square) area() int                        { return 0 }

func init() { json.RegisterUnion("kind", map[string]shape{"square": square{}}) }

func TestUnsupportedTypes(t *testing.T) {
	type badTag struct {
		A int `brisk:"nonsense"`
	}
	type badArray struct {
		_msgpack struct{} `msgpack:",as_array"`
		patch
	}
	for _, c := range []struct {
		value any
		want  string
	}{
		{box[func()]{}, "func()"}, {box[complex64]{}, "complex64"}, {box[map[chan int]int]{map[chan int]int{nil: 1}}, "chan int"},
		{box[[]box[chan int]]{[]box[chan int]{{}}}, "box[chan int]: unsupported type chan int"},
		{box[onlyJSON]{}, "field n of msgpack_test.onlyJSON would be lost"}, {box[partlyJSON]{}, "field Others of"},
		{box[signed]{signed{author: author{"a"}}}, "field name of msgpack_test.author would be lost"}, {box[extensible]{}, "field Rest of"},
		{box[event]{}, "of time.Time would be lost"}, {box[struct{ n int }]{}, "would be lost"}, {box[json.Fragment]{}, "would be lost"},
		{box[struct {
			*url.URL
			big.Int
		}]{}, "would be lost"},
		{box[selfPointer]{}, "itself"}, {box[badTag]{}, "nonsense"}, {box[badArray]{}, "can't leave out"}, {box[shape]{square{}}, "union"},
	} {
		_, err := msgpack.Marshal(c.value)
		wantError(t, err, "msgpack: field V of", c.want)
		wantError(t, msgpack.Prewarm(1, nil, c.value), "argument 2 of Prewarm is nil", "msgpack: field V of", c.want)
	}
	_, err := msgpack.Marshal(box[error]{errors.New("x")})
	wantError(t, err, "would be lost")
	checkBothWays(t, sorted, []pair{{whollyJSON{Name: "a"}, "81'Name''a'"}, {box[*onlyJSON]{}, "81'V'c0"}})
	if err := msgpack.Prewarm((*tagged)(nil), []embedder{}, box[brisk.Masked]{}, panicky{}); err != nil {
		t.Error(err)
	}
	for _, target := range []any{nil, 1, (*int)(nil), map[string]int{}, new(box[func()]), new(box[onlyJSON]), new(box[error]), new(box[brisk.Masked])} {
		if err := msgpack.Unmarshal(wire("81'V'01"), target); reason(err) != "not a DecodeError" {
			t.Errorf("%T: got %v, want an error that doesn't blame the input", target, err)
		}
	}
}

type panicky struct{}

func (panicky) MarshalMsgpack() ([]byte, error) { panic("called") }
func (panicky) UnmarshalMsgpack([]byte) error   { panic("called") }

func TestMasks(t *testing.T) {
	type order struct {
		ID     int                   `json:"id" msgpack:"i"`
		Lines  []*embedder           `json:"lines"`
		ByName map[string]Extra      `json:"by_name"`
		Gift   brisk.Optional[Extra] `json:"gift,omitzero"`
		Secret int                   `msgpack:"-"`
		At     point
		Own    ownForm
		Broken func()
	}
	mask := func(fields string) *brisk.Mask {
		m, err := brisk.NewMask[order](fields)
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	v := order{ID: 1, Lines: []*embedder{{base{2}, &Extra{"n", "m"}, "a"}, nil}, ByName: map[string]Extra{"k": {"x", "y"}}, Gift: brisk.Some(Extra{"g", "h"})}
	for _, c := range []msgpack.Config{sorted, arrays} {
		checkEncoding(t, c, []pair{
			{mask("id,Secret").Apply(v), "81'i'01"},
			{mask("lines.Note,lines.ID").Apply(&v), "81'lines' 92 82'ID'02'Note''n' c0"},
			{mask("by_name.More,gift.Note").Apply([]order{v, {}}), "92 82'by_name'81'k'81'More''y' 'gift'81'Note''g' 81'by_name'c0"},
			{[]any{mask("At").Apply(map[int]*order{7: &v})}, "91 8107 81'At'920000"},
			{mask("id").Apply((*order)(nil)), "c0"}, {mask("id").Apply(nil), "c0"}, {brisk.Masked{}, "c0"}, {mask("*").Apply(1), "01"},
		})
	}
	for want, masked := range map[string]brisk.Masked{
		"can't be applied to []interface": mask("id").Apply([]any{v}), "written as an array": mask("At.X").Apply(v),
		"marshals itself": mask("Own.A").Apply(v), "func()": mask("Broken").Apply(v),
	} {
		_, err := msgpack.Marshal(masked)
		wantError(t, err, want)
	}
}

func TestCyclesAndDepth(t *testing.T) {
	type link struct {
		Load string
		Next *link
	}
	ring, list, table, typed, held := &link{Load: strings.Repeat("x", 1<<12)}, []any{nil}, map[string]any{}, map[int]any{}, new(any)
	ring.Next, list[0], table["a"], typed[0], *held = &link{Next: &link{Next: ring}}, list, table, typed, held
	for _, v := range []any{ring, list, table, typed, held} {
		for _, c := range []msgpack.Config{{}, sorted} {
			_, err := c.Marshal(v)
			wantError(t, err, "contains itself")
		}
	}
	other := new(any)
	*held, *other = other, held
	wantError(t, msgpack.Unmarshal([]byte{1}, held), "contains itself")

	var deep any = []int{}
	for range 9999 {
		deep = box[*any]{new(deep)} // an interface holds this struct in its data word
	}
	if err := msgpack.Unmarshal(marshal(t, arrays, deep), new(any)); err != nil {
		t.Errorf("the deepest value that is written can't be read: %v", err)
	}
	_, err := msgpack.Marshal([]any{deep})
	wantError(t, err, "deeper than 10000")
	_, err = msgpack.Marshal([]any{msgpack.RawMessage(marshal(t, arrays, deep))})
	wantError(t, err, "too deep")
}

func TestAbsentIsNeverNil(t *testing.T) {
	type patch struct {
		Name   brisk.Optional[string]
		Labels map[string]brisk.Optional[int]
	}
	sent := patch{Labels: map[string]brisk.Optional[int]{"absent": {}, "null": brisk.Null[int]()}}
	want := patch{Labels: map[string]brisk.Optional[int]{"null": brisk.Null[int]()}}
	for _, c := range []msgpack.Config{{}, msgpack.Config{}.WithStructsAsArrays(true).WithSortedKeys(true)} {
		var got patch
		data, err := c.Marshal(sent)
		if err != nil || c.Unmarshal(data, &got) != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v by way of %x: %v", got, data, err)
		}
		if data, err := c.Marshal([]brisk.Optional[int]{{}}); err == nil {
			t.Errorf("an absent element is written as %x", data)
		}
	}
}
