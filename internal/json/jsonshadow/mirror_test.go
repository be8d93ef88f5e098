package jsonshadow

import (
	"encoding/json"
	"reflect"
	"sync"
	"testing"
)

// id has methods that nothing may call.
type id [2]byte

func (id) MarshalText() ([]byte, error) { panic("called") }
func (*id) UnmarshalText([]byte) error  { panic("called") }

type asksZero struct{ N int }

func (asksZero) IsZero() bool { panic("called") }

type audit struct {
	By   id `json:"by"`
	Note string
}

type order struct {
	sync.Mutex
	ID id `json:"id"`
	*audit
	Count  int            `json:"count,string"`
	Lines  []audit        `json:"lines"`
	ByID   map[id]float64 `json:"by_id,omitempty"`
	Any    any            `json:"any,omitempty"`
	Parent *order         `json:"parent,omitempty"`
	Asks   asksZero       `json:"asks,omitzero"`
	Secret string         `json:"-"`
}

func TestMirroredKeepsAllButTheMethods(t *testing.T) {
	v := &order{audit: &audit{Note: "n"}, Count: 2, Lines: []audit{{Note: "l"}}, ByID: map[id]float64{{1}: 1.5}, Any: []any{id{}, 3}, Parent: &order{Count: 1}}
	const want = `{"id":null,"by":null,"Note":"n","count":"2","lines":[{"by":null,"Note":"l"}],"by_id":{"0":1.5},"any":[null,3],` +
		`"parent":{"id":null,"count":"1","lines":null}}`
	mirrored, ok := Mirrored(v)
	if got, err := json.Marshal(mirrored); !ok || string(got) != want {
		t.Errorf("got %s, %v, %v", got, ok, err)
	}
	v.Parent, v.Any = v, v
	if _, ok := Mirrored(v); ok {
		t.Error("a cycle was copied")
	}
}

func TestDecodingMirrorShowsDifferences(t *testing.T) {
	decode := func(text string) reflect.Value {
		v := reflect.New(Decoding.Type(reflect.TypeFor[order]()))
		if err := json.Unmarshal([]byte(text), v.Interface()); err != nil {
			t.Fatal(err)
		}
		return v
	}
	for text, path := range map[string]string{
		`{"count":"1"}`: "/count", `{"note":"x"}`: "/by", `{"id":"x"}`: "/id", `{"lines":[]}`: "/lines", `{"by_id":{"k":1}}`: "/by_id", `{"parent":{}}`: "/parent",
	} {
		if f := Values(decode(text), decode(`{}`)); f == nil || f.Path != path {
			t.Errorf("%s: got %+v, want a difference at %s", text, f, path)
		}
	}
}

type twice[T any] struct{ A, B *T }

type twice4[T any] = twice[twice[twice[twice[T]]]]

func TestMirrorsStaySmall(t *testing.T) {
	if n := len(Decoding.Type(reflect.TypeFor[twice4[twice4[twice4[twice4[id]]]]]()).String()); n > 64<<10 {
		t.Errorf("the name has %d bytes", n)
	}
}
