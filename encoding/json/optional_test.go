package json_test

import (
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

type patch struct {
	Name   brisk.Optional[string]                `json:"name,omitzero"`
	Small  brisk.Optional[int8]                  `json:"small,omitzero"`
	Always brisk.Optional[float64]               `json:"always,omitempty,omitzero"`
	Next   brisk.Optional[*patch]                `json:"next,omitzero"`
	Method brisk.Optional[[1]appendedText]       `json:"method,omitzero"`
	Empty  brisk.Optional[struct{}]              `json:"empty,omitzero"`
	Map    map[string]brisk.Optional[[]any]      `json:"map,omitzero"`
	Twice  *brisk.Optional[brisk.Optional[bool]] `json:"twice,omitzero"`
	Narrow struct {
		Flag brisk.Optional[bool] `json:",omitzero"`
	}
}

type appendedText struct{ N int }

func (a *appendedText) MarshalText() ([]byte, error) { return fmt.Append(nil, "<", a.N), nil }
func (a *appendedText) UnmarshalText(b []byte) error { a.N = len(b); return nil }

// Under encoding/json an Optional's methods do the work, which makes them the reference.
func TestOptionalAgreesWithItsMethods(t *testing.T) {
	members := []string{
		`"name":"<a>"`, `"name":null`, `"small":-1`, `"small":null`, `"always":0`, `"always":null`, `"next":null`,
		`"next":{"name":""}`, `"next":{"small":0}`, `"method":["ab"]`, `"empty":{}`, `"empty":null`,
		`"map":{"a":null,"b":[1]}`, `"twice":true`, `"twice":null`, `"Narrow":{"Flag":false}`, `"Narrow":{"Flag":null}`,
	}
	forSeeds(t, 500, func(c *checker, g *jsontest.Gen) {
		var picked []string
		for range g.IntN(7) {
			picked = append(picked, jsontest.Pick(g, members...))
		}
		doc := "{" + strings.Join(picked, ",") + jsontest.Pick(g, "}", "}", "}", "]")
		c.agree(func(lib library, r *report) {
			var v patch
			r.error("Unmarshal", lib.Unmarshal([]byte(doc), &v))
			r.value("target", v)
			r.bytes("by value", sure(lib.Marshal(v)))
			r.bytes("by pointer", sure(lib.Marshal(&v)))
			r.bytes("in a map", sure(lib.Marshal(map[int]patch{0: v})))
		}, "input", doc)
	})
}

func TestAbsentIsNeverNull(t *testing.T) {
	type optional = brisk.Optional[int]
	type relayed struct {
		Plain optional
		Empty optional `json:",omitempty"`
		Map   map[string]optional
	}
	v := relayed{Map: map[string]optional{"absent": {}, "null": brisk.Null[int](), "some": brisk.Some(1)}}
	wantJSON(t, json.Config{}, v, `{"Map":{"null":null,"some":1}}`)
	wantJSON(t, json.Config{}, relayed{Plain: brisk.Null[int]()}, `{"Plain":null,"Map":null}`)
	wantJSON(t, json.Config{}, sure(brisk.NewMask[relayed]("Plain,Empty")).Apply(v), `{}`)
	for _, stuck := range []any{optional{}, new(optional), []optional{{}}, []any{optional{}}, brisk.Some(optional{}), struct{ P *optional }{new(optional)}} {
		wantError(t, marshalError(stuck), "absent")
	}
	_, err := stdjson.Marshal(v)
	wantError(t, err, "omitzero")
}

func TestValidatorSeesAPointer(t *testing.T) {
	if p := brisk.Some(0).ValidatorValue().(*int); p == nil || *p != 0 {
		t.Errorf("got %v for a value", p)
	}
	if p := brisk.Null[int]().ValidatorValue().(*int); p != nil {
		t.Errorf("got %v for null", p)
	}
}

func TestOptionalAllocatesNothing(t *testing.T) {
	type plain struct {
		A brisk.Optional[int]       `json:",omitzero"`
		B brisk.Optional[time.Time] `json:",omitzero"`
		C brisk.Optional[float64]   `json:",omitzero"`
	}
	v, doc, buffer := new(plain), []byte(`{"A":1,"B":null}`), make([]byte, 0, 100)
	n := testing.AllocsPerRun(20, func() {
		*v = plain{}
		if json.Unmarshal(doc, v) != nil || string(sure(json.Append(buffer, v))) != string(doc) {
			t.Fatalf("got %+v", v)
		}
	})
	if n > 0 && !raceEnabled {
		t.Errorf("%v allocations", n)
	}
}

func TestCyclesThroughOwnTypes(t *testing.T) {
	if testing.Short() {
		t.Skip("deep")
	}
	list, held, masked := new(patch), new(brisk.Optional[any]), new(brisk.Masked)
	var boxed any
	list.Next, *held, *masked, boxed = brisk.Some(list), brisk.Some[any](held), sure(brisk.NewMask[any]("*")).Apply(masked), brisk.Some(&boxed)
	for _, v := range []any{list, held, masked, boxed} {
		wantError(t, marshalError(v), "cycle")
	}
}

type (
	maskAudit struct {
		Created time.Time `json:"created" brisk:"unix"`
		By      string    `json:"by"`
	}
	maskUser struct {
		ID    int    `json:"id"`
		Email string `json:"email,omitempty"`
		*maskAudit
		Secret  string                    `json:"-"`
		Dotted  int                       `json:"a.b"`
		Boss    brisk.Optional[*maskUser] `json:"boss,omitzero"`
		Reports []maskUser                `json:"reports"`
		ByName  map[string]*maskUser      `json:"by_name"`
		Extra   any                       `json:"extra"`
	}
)

func TestMasks(t *testing.T) {
	leaf := maskUser{ID: 2, Email: "b@example.com"}
	user := maskUser{1, "a@example.com", &maskAudit{time.Unix(5, 0), "x"}, "s", 3, brisk.Some(&leaf), []maskUser{leaf}, map[string]*maskUser{"b": &leaf, "c": nil}, 4}
	whole := string(sure(json.Marshal(leaf)))
	for fields, want := range map[string]string{
		"email, id":               `{"id":1,"email":"a@example.com"}`,
		"created,a.b,extra":       `{"created":5,"a.b":3,"extra":4}`,
		"boss.email,reports.id":   `{"boss":{"email":"b@example.com"},"reports":[{"id":2}]}`,
		"by_name.id,by_name.by":   `{"by_name":{"b":{"id":2},"c":null}}`,
		"boss.id,boss":            `{"boss":` + whole + `}`,
		"reports,reports.boss.id": `{"reports":[` + whole + `]}`,
	} {
		mask := sure(brisk.NewMask[maskUser](fields))
		wantJSON(t, json.Config{}, mask.Apply(user), want)
		wantJSON(t, json.Config{}, map[string]any{"page": mask.Apply([]*maskUser{&user, nil})}, `{"page":[`+want+`,null]}`)
		wantJSON(t, json.Config{}, []json.Marshaler{mask.Apply(&user)}, `[`+want+`]`)
	}
	wantJSON(t, json.Config{}, user, string(sure(json.Marshal(sure(brisk.NewMask[any]("*")).Apply(user)))))
	for _, fields := range []string{"ID", "Secret", "boss.nope", "id.x", "extra.x", "created.wall", "by_name.b", "boss.", "a"} {
		_, err := brisk.NewMask[maskUser]("id," + fields)
		wantError(t, err, fmt.Sprintf("unknown field %q", fields))
	}
	for fields, want := range map[string]string{"": "empty", "id,": "empty", strings.Repeat("boss.", 100) + "id": "100 names", strings.Repeat("id,", 30000): "longer"} {
		_, err := brisk.NewMask[maskUser](fields)
		wantError(t, err, want)
	}
	for _, unset := range []*brisk.Mask{nil, {}} {
		wantError(t, marshalError(unset.Apply(user)), "mask is nil")
	}
	mask := sure(brisk.NewMask[[]maskUser]("id"))
	wantError(t, marshalError(mask.Apply([]any{user})), "can't be applied")
	_, err := stdjson.Marshal(mask.Apply(user))
	wantError(t, err, "field mask")
}

func TestMasksAreBounded(t *testing.T) {
	if testing.Short() {
		t.Skip("measures the heap")
	}
	use := func(from, to int) int {
		for i := from; i < to; i++ {
			path := strings.NewReplacer("0", "boss.", "1", "reports.", "2", "by_name.", "3", "boss.boss.", "4", "reports.boss.", "5", "by_name.boss.", "6", "boss.reports.", "7", "boss.by_name.")
			sure(json.Marshal(sure(brisk.NewMask[maskUser](path.Replace(fmt.Sprintf("%04o", i)) + "id")).Apply(&maskUser{})))
		}
		return heaptest.Live()
	}
	start := heaptest.Live()
	full := use(0, 800) - start
	if more := use(800, 2400) - start - full; more > full {
		t.Errorf("the first 800 masks keep %d bytes, and 1600 more another %d", full, more)
	}
	runtime.KeepAlive(use)
}

func TestFragments(t *testing.T) {
	forSeeds(t, 500, func(_ *checker, g *jsontest.Gen) {
		doc := g.AnyDocument()
		if g.OneIn(4) {
			doc = g.Damage(doc)
		}
		fragment, err := json.NewFragment(doc)
		if _, detailed := errors.AsType[*json.DecodeError](err); detailed == stdjson.Valid(doc) {
			t.Errorf("%#q: %v", doc, err)
		} else if err == nil {
			for _, c := range []json.Config{{}, json.Fastest} {
				wantJSON(t, c, []any{fragment, &fragment}, string(sure(c.Marshal([]json.RawMessage{doc, doc}))))
			}
			want := sure(stdjson.Marshal(json.RawMessage(doc)))
			clear(doc)
			wantJSON(t, json.Config{}, fragment, string(want))
			wantJSON(t, json.Config{}, json.RawMessage(sure(stdjson.Marshal(fragment))), string(want))
		}
	})
	wantJSON(t, json.Config{}, json.Fragment{}, "null")
	wantValue(t, json.Config{}, `[ [1, 2] ]`, []json.Fragment{sure(json.NewFragment([]byte("[1,2]")))})
}

type neverCalled struct{ Func func() }

func (neverCalled) MarshalJSON() ([]byte, error) { panic("called") }
func (*neverCalled) UnmarshalJSON([]byte) error  { panic("called") }

func TestPrewarm(t *testing.T) {
	type inner struct {
		Ready chan int
		Keys  map[[2]int]int
	}
	type outer struct {
		Method  neverCalled
		Inner   []brisk.Optional[*inner]
		Skipped func() `json:"-"`
	}
	err := json.Prewarm((*outer)(nil), nil)
	wantError(t, err, "chan int, in json_test.outer.Inner.Ready", "outer.Inner.Keys", "argument 2")
	if _, ok := errors.AsType[*json.UnsupportedTypeError](err); !ok || strings.Count(err.Error(), "\n") != 2 {
		t.Errorf("got %v", err)
	}

	// Building a plan takes hundreds of allocations, so a first call with a few has built none.
	fields := make([]reflect.StructField, 100)
	for i := range fields {
		fields[i] = reflect.StructField{Name: fmt.Sprint("Warm", i), Type: reflect.SliceOf(reflect.ArrayOf(i, reflect.TypeFor[int]()))}
	}
	for _, c := range []json.Config{{}, json.Fastest, json.Strict} {
		fields[0].Tag = reflect.StructTag(fmt.Sprintf(`fresh:"%d"`, time.Now().UnixNano()))
		p, doc := reflect.New(reflect.StructOf(fields)), []byte(`{}`)
		value, pointer := p.Elem().Interface(), p.Interface()
		if err := c.Prewarm(value); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		sure(c.Marshal(value))
		sure(c.Marshal(pointer))
		err := c.Unmarshal(doc, pointer)
		if runtime.ReadMemStats(&after); err != nil || after.Mallocs-before.Mallocs > 40 {
			t.Errorf("%d allocations in the first calls: %v", after.Mallocs-before.Mallocs, err)
		}
	}
}
