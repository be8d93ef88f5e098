package json_test

import (
	"bytes"
	stdjson "encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

type (
	figure interface{ isFigure() }
	circle struct {
		R float64 `json:"r" brisk:"required"`
	}
	polygon struct {
		Sides int    `json:"sides"`
		Kind  string `json:"kind,omitempty"`
	}
	group struct {
		Of []figure `json:"of"`
	}
	caption   string
	wordSized struct{ P *int }
	stranger  struct{}

	drawing struct {
		ID     int    `json:"id"`
		Kind   string `json:"kind"`
		Figure figure `json:"data" brisk:"payload"`
	}

	// openFigure has a fallback, and no methods.
	openFigure any
)

func (circle) isFigure()    {}
func (*polygon) isFigure()  {}
func (group) isFigure()     {}
func (caption) isFigure()   {}
func (wordSized) isFigure() {}
func (stranger) isFigure()  {}

// A mask is made before init runs, and must not stand in the way of registering.
var _ = sure(brisk.NewMask[drawing]("id"))

func init() {
	json.RegisterUnion("kind", map[string]figure{
		"circle": circle{}, "square": (*polygon)(nil), "star": &polygon{}, "group": group{}, "caption": caption(""), "word": wordSized{},
	})
	json.RegisterUnion("kind", map[string]openFigure{"circle": circle{}, "": json.RawMessage{}})
}

func TestUnions(t *testing.T) {
	figures := []figure{circle{1}, &polygon{4, "square"}, group{[]figure{nil, circle{2}}}, wordSized{new(3)}}
	text := `[{"kind":"circle","r":1},{"sides":4,"kind":"square"},{"kind":"group","of":[null,{"kind":"circle","r":2}]},{"kind":"word","P":3}]`
	drawings := []drawing{{1, "circle", circle{1}}, {2, "caption", caption("a")}, {3, "ping", nil}, {4, "star", &polygon{Sides: 5}}}
	drawn := `[{"id":1,"kind":"circle","data":{"r":1}},{"id":2,"kind":"caption","data":"a"},{"id":3,"kind":"ping","data":null},{"id":4,"kind":"star","data":{"sides":5}}]`
	for _, c := range []json.Config{{}, json.Strict, json.Config{}.WithRejectDuplicateKeys(true).WithRejectUnknownFields(true)} {
		wantJSON(t, c, figures, text)
		wantValue(t, c, text, figures)
		wantJSON(t, c, drawings, drawn)
		wantValue(t, c, drawn, drawings)
		wantValue[figure](t, c, ` { "of" : [{"r":2,"\u006bind":"circl\u0065"}] , "kind" : "group" }`, group{[]figure{circle{2}}})
		wantValue(t, c, `{"data":{"r":1},"id":1,"kind":"circle"}`, drawings[0])
	}
	wantValue(t, json.Config{}, `{"data":{"r":1},"id":1,"KIND":"circle"}`, drawings[0])
	wantValue[figure](t, json.Config{}.WithRejectUnknownFields(true), `{"Kind":"circle","r":1}`, circle{1})
	wantJSON(t, json.Config{}, drawing{Figure: &circle{1}}, `{"id":0,"kind":"circle","data":{"r":1}}`)
	wantJSON(t, json.Config{}, map[string]figure{"a": &circle{}, "b": (*polygon)(nil)}, `{"a":{"kind":"circle","r":0},"b":null}`)

	open := `[{"kind":"circle","r":1},{"kind":"new","x":1},{}]`
	wantValue(t, json.Strict, open, []openFigure{circle{1}, json.RawMessage(`{"kind":"new","x":1}`), json.RawMessage(`{}`)})
	wantJSON(t, json.Config{}, sure(decoded[[]openFigure](open)), open)

	var lines bytes.Buffer
	if err := json.WriteLines(&lines, slices.Values(figures[:1]), json.Config{}); err != nil || lines.String() != `{"kind":"circle","r":1}`+"\n" {
		t.Errorf("got %q, %v", &lines, err)
	}
}

func decoded[T any](doc string) (v T, err error) {
	err = json.Unmarshal([]byte(doc), &v)
	return v, err
}

func TestUnionErrors(t *testing.T) {
	for doc, want := range map[string]string{
		`{"kind":"oval"}`: `unknown kind "oval"`, `{"r":1}`: `no string "kind"`, `{"kind":1}`: `no string "kind"`, `[]`: "array",
		`{"kind":"circle"}`: `"r" is missing`, `{"kind":"square","KIND":"star"}`: "twice", `{"kind":"circle","r":1,"kind":"star"}`: "twice",
	} {
		wantError(t, failureOf[figure](json.Config{}, doc), want)
	}
	for doc, want := range map[string]string{
		`{"data":"","data":"","kind":"caption"}`: "twice",
		`{"data":{}}`:                            `no string "kind"`, `{"data":1,"kind":"oval"}`: `at "/data": unknown kind`,
		`{"kind":"circle","data":{"r":1},"kind":"star"}`: "twice", `{"data":{"r":1},"kind":"circle","Kind":"star"}`: "twice",
	} {
		wantError(t, failureOf[drawing](json.Config{}, doc), want)
	}
	wantError(t, failureOf[openFigure](json.Config{}, `{"kind":"new","Kind":"circle"}`), "twice")
	for _, doc := range []string{`{"data":"b"}`, `{"kind":null,"data":"b"}`} {
		wantError(t, json.Unmarshal([]byte(doc), &drawing{1, "caption", caption("a")}), `no string "kind"`)
	}
	reused := drawing{1, "caption", caption("a")}
	if err := json.Unmarshal([]byte(`{"kind":"ping"}`), &reused); err != nil || reused.Figure != nil {
		t.Errorf("got %+v, %v", reused, err)
	}
	wantError(t, marshalError([]figure{stranger{}}), "no case")
	wantError(t, marshalError([]figure{caption("")}), "payload")
	wantError(t, marshalError([]figure{&polygon{}}), "several names")
	wantError(t, marshalError(drawing{Kind: "star", Figure: circle{}}), `"star" doesn't name`)
	wantError(t, marshalError(drawing{Figure: stranger{}}), "no case")
	wantError(t, json.Prewarm(struct {
		Data figure `brisk:"payload"`
	}{}), "field Data", `no field "kind"`)

	type late interface{ isFigure() }
	sure(json.Marshal(new(late)))
	defer func() {
		if p, _ := recover().(string); !strings.Contains(p, "before") {
			t.Errorf("a late registration gave %q", p)
		}
	}()
	json.RegisterUnion("kind", map[string]late{"circle": circle{}})
}

func checkUnion(t *testing.T, doc []byte) {
	var v []drawing
	err := json.Unmarshal(doc, &v)
	if _, syntax := err.(*json.SyntaxError); syntax == stdjson.Valid(doc) || syntax && v != nil {
		t.Fatalf("%#q: %v, %v", doc, v, err)
	}
	if text, marshalErr := json.Marshal(v); err == nil && (marshalErr != nil || !reflect.DeepEqual(sure(decoded[[]drawing](string(text))), v)) {
		t.Fatalf("%#q comes back as %s, %v", doc, text, marshalErr)
	}
}

const unionDocument = `[{"data":{"of":[{"r":1,"kind":"circle"},{"of":[{"kind":"star"}],"kind":"group"}]},"kind":"group"},{"kind":"caption","data":"a"}]`

func TestDamagedUnions(t *testing.T) {
	forSeeds(t, 2000, func(_ *checker, g *jsontest.Gen) { checkUnion(t, g.Damage([]byte(unionDocument))) })
}

// With each name last, looking ahead at every level would pass 4,000 times over the filler.
func TestNestedUnionsAreLinear(t *testing.T) {
	depth, filler := sized(100, 4000), sized(1<<10, 16<<20)
	doc := strings.Repeat(`{"of":[`, depth) + `{"filler":[` + strings.Repeat(`"]",[],`, filler/7) + `0],"r":7,"kind":"circle"}` + strings.Repeat(`],"kind":"group"}`, depth)
	v := sure(decoded[figure](doc))
	for range depth {
		v = v.(group).Of[0]
	}
	if v != (circle{7}) {
		t.Errorf("got %v", v)
	}
}

type (
	// A twin is a case of two unions that disagree about its name.
	twin       struct{}
	firstTwin  any
	secondTwin any
)

func init() {
	json.RegisterUnion("kind", map[string]firstTwin{"a": twin{}})
	json.RegisterUnion("kind", map[string]secondTwin{"b": twin{}})
}

func TestBoxedCaseKeepsItsName(t *testing.T) {
	const named = `{"kind":"circle","r":1}`
	var f figure = circle{1}
	for _, standard := range []bool{true, false} {
		json.UseStandard(standard)
		wantJSON(t, json.Config{}, f, named)
		wantJSON(t, json.Config{}, figure(wordSized{}), `{"kind":"word","P":null}`)
		wantJSON(t, json.Config{}, map[string]any{"f": &circle{1}}, `{"f":`+named+`}`)
		wantJSON(t, json.Config{}, []circle{{1}}, `[{"r":1}]`)
	}
	wantValue(t, json.Strict, named, circle{1})
	wantJSON(t, json.Config{}, caption("a"), `"a"`)
	wantError(t, marshalError(twin{}), "firstTwin", "secondTwin")
	wantJSON(t, json.Config{}, new(secondTwin(twin{})), `{"kind":"b"}`)
}
