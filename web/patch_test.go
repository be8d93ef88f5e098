package web_test

import (
	"errors"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/web"
)

const typePatch = "application/merge-patch+json"

func patchRequest(body string, headers ...string) *http.Request {
	return request(http.MethodPatch, "/", strings.NewReader(body), append(headers, "Content-Type: "+typePatch)...)
}

// patched does what a handler would. The recorder has a problem, or else nothing.
func patched[T any](r *http.Request, current T, c web.Config) (result T, _ *httptest.ResponseRecorder) {
	w := httptest.NewRecorder()
	patch, ok := web.BindPatch[T](w, r, c)
	if !ok {
		return result, w
	}
	result, err := patch.Apply(current)
	if err != nil {
		web.Fail(w, r, err, c)
	}
	return result, w
}

// wantPatched applies a patch to what fresh makes, which it must leave as it is.
func wantPatched[T any](t *testing.T, c web.Config, fresh func() T, patch string, edit func(*T)) {
	t.Helper()
	current, want := fresh(), fresh()
	edit(&want)
	if got, w := patched(patchRequest(patch), current, c); w.Code != 200 || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, %s; want %+v", patch, got, w.Body, want)
	}
	if !reflect.DeepEqual(current, fresh()) {
		t.Errorf("%s has changed its target to %+v", patch, current)
	}
}

func wantUnpatched[T any](t *testing.T, c web.Config, fresh func() T, patch string, status int, pointer string) {
	t.Helper()
	current := fresh()
	got, w := patched(patchRequest(patch), current, c)
	if p := wantProblem(t, w, status); len(p.Errors) != 1 || p.Errors[0].Pointer != pointer {
		t.Errorf("%s: got %s; want an error at %q", patch, w.Body, pointer)
	}
	if !reflect.ValueOf(&got).Elem().IsZero() || !reflect.DeepEqual(current, fresh()) {
		t.Errorf("%s has given %+v, and left %+v", patch, got, current)
	}
}

// These are the cases of RFC 7396, appendix A.
func TestPatchOfAnyJSON(t *testing.T) {
	for _, c := range [][3]string{
		{`{"a":"b"}`, `{"a":"c"}`, `{"a":"c"}`},
		{`{"a":"b"}`, `{"b":"c"}`, `{"a":"b","b":"c"}`},
		{`{"a":"b"}`, `{"a":null}`, `{}`},
		{`{"a":"b","b":"c"}`, `{"a":null}`, `{"b":"c"}`},
		{`{"a":["b"]}`, `{"a":"c"}`, `{"a":"c"}`},
		{`{"a":"c"}`, `{"a":["b"]}`, `{"a":["b"]}`},
		{`{"a":{"b":"c"}}`, `{"a":{"b":"d","c":null}}`, `{"a":{"b":"d"}}`},
		{`{"a":[{"b":"c"}]}`, `{"a":[1]}`, `{"a":[1]}`},
		{`["a","b"]`, `["c","d"]`, `["c","d"]`},
		{`{"a":"b"}`, `["c"]`, `["c"]`},
		{`{"a":"foo"}`, `null`, `null`},
		{`{"a":"foo"}`, `"bar"`, `"bar"`},
		{`{"e":null}`, `{"a":1}`, `{"a":1,"e":null}`},
		{`[1,2]`, `{"a":"b","c":null}`, `{"a":"b"}`},
		{`{}`, `{"a":{"bb":{"ccc":null}}}`, `{"a":{"bb":{}}}`},
		// And what it leaves to the reader.
		{`{"a":1}`, ` { "\u0061" : [ null ] , "b" : { } } `, `{"a":[ null ],"b":{}}`},
		{`{"a":1}`, `{"a":2,"a":3}`, `{"a":3}`},
	} {
		var target any
		if err := json.Unmarshal([]byte(c[0]), &target); err != nil {
			t.Fatal(err)
		}
		got, w := patched(patchRequest(c[1]), target, quiet)
		if text := encoded(t, json.Config{}, got); w.Code != 200 || text != strings.ReplaceAll(c[2], " ", "") {
			t.Errorf("%s with %s: got %s, %s; want %s", c[0], c[1], text, w.Body, c[2])
		}
	}
}

type secretPerson struct {
	Name string `json:"name"`
	Age  int    `json:"age,omitempty"`
	Hash string `json:"-"`
	role string
}

type SecretAudit struct {
	Note string `json:"note,omitempty"`
	by   string
}

type secretTeam struct {
	*SecretAudit
	Title   string                       `json:"title"`
	Lead    secretPerson                 `json:"lead"`
	Coach   *secretPerson                `json:"coach"`
	Guest   *secretPerson                `json:"guest"`
	Members []secretPerson               `json:"members"`
	ByDesk  map[int]secretPerson         `json:"by_desk"`
	Deputy  brisk.Optional[secretPerson] `json:"deputy"`
	Extra   map[string]any               `json:"extra"`
	Founded time.Time                    `json:"founded"`
	Score   float64                      `json:"score" brisk:"precision=1"`
	Count   int64                        `json:"count,string"`
	Raw     json.RawMessage              `json:"raw"`
	Budget  int                          `json:"-"`
	version int
}

func (t secretTeam) Validate() error {
	if t.Title == "" {
		return web.FieldError{Pointer: "/title", Detail: "is required"}
	}
	return nil
}

var (
	ada, bob = secretPerson{"ada", 36, "h1", "admin"}, secretPerson{"bob", 0, "h2", ""}
	now      = time.Now() // which has more than its JSON
)

func newTeam() secretTeam {
	return secretTeam{
		SecretAudit: &SecretAudit{by: "root"}, Title: "t", Lead: ada, Coach: new(bob), Guest: &secretPerson{Name: "eve"},
		Members: []secretPerson{ada, bob, {Name: "eve"}}, ByDesk: map[int]secretPerson{1: ada, 2: {Name: "eve"}}, Deputy: brisk.Some(bob),
		Extra: map[string]any{"big": int64(math.MaxInt64), "who": ada, "none": nil}, Founded: now, Score: 1.234, Count: math.MaxInt64,
		Raw: json.RawMessage(`{"z":1.0, "a":2}`), Budget: 7, version: 3,
	}
}

func TestPatchKeepsWhatItDoesNotName(t *testing.T) {
	const adaJSON, bobJSON = `{"name":"ada","age":36}`, `{ "name": "bob" }`
	for patch, edit := range map[string]func(*secretTeam){
		`{}`:                                 func(*secretTeam) {},
		encoded(t, json.Config{}, newTeam()): func(v *secretTeam) { delete(v.Extra, "none") },
		`{"title":"u"}`:                      func(v *secretTeam) { v.Title = "u" },
		`{"note":"n"}`:                       func(v *secretTeam) { v.Note = "n" },
		`{"NOTE":"n"}`:                       func(v *secretTeam) { v.Note = "n" },
		`{"Budget":0,"-":1,"version":null}`:  func(*secretTeam) {},
		`{"lead":{"age":null,"Hash":"x"}}`:   func(v *secretTeam) { v.Lead.Age = 0 },
		`{"lead":null}`:                      func(v *secretTeam) { v.Lead.Name, v.Lead.Age = "", 0 },
		`{"coach":{"age":5,"role":"admin"}}`: func(v *secretTeam) { v.Coach.Age = 5 },
		`{"guest":null}`:                     func(v *secretTeam) { v.Guest = nil },
		`{"deputy":{"name":"rob"}}`:          func(v *secretTeam) { v.Deputy = brisk.Some(secretPerson{Name: "rob", Hash: "h2"}) },
		`{"by_desk":{"1":{"age":1},"2":null,"3":{}}}`: func(v *secretTeam) {
			v.ByDesk = map[int]secretPerson{1: {"ada", 1, "h1", "admin"}, 3: {}}
		},
		`{"members":[{"name":"new"},` + bobJSON + `,` + adaJSON + `,` + adaJSON + `]}`: func(v *secretTeam) {
			v.Members = []secretPerson{{Name: "new"}, bob, ada, {Name: "ada", Age: 36}}
		},
		`{"extra":{"none":null,"n":1}}`:      func(v *secretTeam) { delete(v.Extra, "none"); v.Extra["n"] = 1.0 },
		`{"founded":"2020-01-02T00:00:00Z"}`: func(v *secretTeam) { v.Founded = time.Date(2020, 1, 2, 0, 0, 0, 0, time.UTC) },
		`{"founded":null,"count":"1"}`:       func(v *secretTeam) { v.Founded, v.Count = time.Time{}, 1 },
		`{"raw":{"m":1e0}}`:                  func(v *secretTeam) { v.Raw = json.RawMessage(`{"z":1.0,"a":2,"m":1e0}`) },
	} {
		wantPatched(t, quiet, newTeam, patch, edit)
	}
	wantPatched(t, quiet, func() *secretTeam { return new(newTeam()) }, `{"title":"u"}`, func(v **secretTeam) { (*v).Title = "u" })
}

func TestPatchIsRefusedWhole(t *testing.T) {
	for _, c := range []struct {
		patch   string
		status  int
		pointer string
	}{
		{`{"coach":null}`, 422, "/coach"},
		{`{"deputy":null}`, 422, "/deputy"},
		{`{"by_desk":{"1":null}}`, 422, "/by_desk/1"},
		{`{"by_desk":null}`, 422, "/by_desk/1"},
		{`{"members":null}`, 422, "/members"},
		{`{"members":[{"name":"ada","age":37},{"name":"bob"}]}`, 422, "/members"},
		{`{"extra":{"who":1}}`, 422, "/extra/who"},
		{`{"coach":{"age":1},"by_desk":{"3":{}},"title":null}`, 422, "/title"},
		{`{"coach":{"name":"x","age":"old"}}`, 400, "/coach/age"},
		{`{"MEMBERS":[{}]}`, 400, "/MEMBERS"},
		{`null`, 400, ""},
		{`[]`, 400, ""},
		{`{"title":"u"} 1`, 400, ""},
		{"{\"title\":\"\xff\"}", 400, "/title"},
	} {
		wantUnpatched(t, quiet, newTeam, c.patch, c.status, c.pointer)
	}
	wantUnpatched(t, quiet.WithCodecs(json.Strict), newTeam, `{"Budget":1}`, 400, "/Budget")
	wantUnpatched(t, quiet.WithCodecs(json.Strict), newTeam, `{"title":"a","title":"b"}`, 400, "/title")
	wantUnpatched(t, quiet.WithLimits(brisk.Limits{MaxDepth: 2}), newTeam, `{"extra":{"a":{}}}`, 400, "/extra/a")
	wantPatched(t, quiet.WithLimits(brisk.Limits{MaxBytes: 20, MaxElements: 2}), newTeam, `{"title":"u"}`, func(v *secretTeam) { v.Title = "u" })
}

// A secretAccount masks a field, adds one, and fills others in when it is read.
type secretAccount struct {
	Name     string       `json:"name"`
	Password string       `json:"password"`
	Retries  int          `json:"retries,omitempty"`
	Plan     string       `json:"-"`
	Owner    secretPerson `json:"owner"`
	serial   int
	initial  byte
}

type secretPlainAccount secretAccount

func (a secretAccount) MarshalJSON() ([]byte, error) {
	a.Password = "***"
	return json.Marshal(secretPlainAccount(a))
}

var lastSerial int

func (a *secretAccount) UnmarshalJSON(data []byte) error {
	lastSerial++
	*a = secretAccount{Retries: 3, Plan: "free", serial: lastSerial}
	err := json.Unmarshal(data, (*secretPlainAccount)(a))
	a.initial = (a.Name + " ")[0]
	return err
}

func TestPatchOfATypeWithMethods(t *testing.T) {
	fresh := func() secretAccount { return secretAccount{"ann", "pw", 0, "gold", ada, -1, 'a'} }
	for patch, edit := range map[string]func(*secretAccount){
		`{"name":"bea"}`:                  func(a *secretAccount) { a.Name, a.initial = "bea", 'b' },
		`{"password":"***","Plan":"max"}`: func(*secretAccount) {},
		`{"password":"new"}`:              func(a *secretAccount) { a.Password = "new" },
		`{"retries":3}`:                   func(a *secretAccount) { a.Retries = 3 },
		`{"owner":{"age":1}}`:             func(a *secretAccount) { a.Owner.Age = 1 },
	} {
		wantPatched(t, quiet, fresh, patch, edit)
	}
}

type secretLevel int

func (l secretLevel) MarshalText() ([]byte, error) { return fmt.Append(nil, "level", int(l)), nil }

func (l *secretLevel) UnmarshalText(text []byte) error {
	if string(text) != "level1" {
		return errors.New("secret")
	}
	*l = 1
	return nil
}

type secretOneWay struct {
	Name   string        `json:"name"`
	Wait   fmt.Stringer  `json:"wait"`
	Level  secretLevel   `json:"level"`
	Levels []secretLevel `json:"levels"`
}

func (o secretOneWay) MarshalJSON() ([]byte, error) {
	type plain secretOneWay
	return json.Marshal(struct {
		plain
		Length int `json:"length"`
	}{plain(o), len(o.Name)})
}

func TestPatchPassesOverWhatCannotBeReadBack(t *testing.T) {
	fresh := func() secretOneWay { return secretOneWay{"a", time.Second, 7, []secretLevel{1, 7}} }
	for _, c := range []web.Config{quiet, quiet.WithCodecs(json.Strict)} {
		wantPatched(t, c, fresh, `{"name":"b"}`, func(o *secretOneWay) { o.Name = "b" })
		wantPatched(t, c, fresh, `{"level":"level1","wait":null}`, func(o *secretOneWay) { o.Level, o.Wait = 1, nil })
		wantUnpatched(t, c, fresh, `{"level":"level2"}`, 400, "/level")
	}
	_, w := patched(patchRequest(`{}`), map[string]float64{"a": math.NaN()}, quiet)
	wantProblem(t, w, 500)
}

type (
	secretShape  interface{ isShape() }
	secretCircle struct {
		Radius int `json:"radius" brisk:"required"`
		Color  int `json:"color"`
		cached int
	}
	secretSquare struct{ Side int }
)

func (secretCircle) isShape() {}
func (secretSquare) isShape() {}

func init() {
	json.RegisterUnion("kind", map[string]secretShape{"circle": secretCircle{}, "square": secretSquare{}})
}

func TestPatchOfAUnion(t *testing.T) {
	circle := func(cached int) func() secretShape {
		return func() secretShape { return secretCircle{1, 2, cached} }
	}
	wantPatched(t, quiet, circle(9), `{"color":5}`, func(s *secretShape) { *s = secretCircle{1, 5, 9} })
	wantPatched(t, quiet, circle(0), `{"kind":"square","Side":4}`, func(s *secretShape) { *s = secretSquare{4} })
	wantUnpatched(t, quiet, circle(9), `{"kind":"square"}`, 422, "")
	wantUnpatched(t, quiet, circle(0), `{"radius":null}`, 400, "")
}

func TestPatchDoesNotCopyAHeldLock(t *testing.T) {
	type secretGuarded struct {
		sync.Mutex
		N int
	}
	current := new(secretGuarded)
	current.Lock()
	defer current.Unlock()
	for _, patch := range []string{`{"N":1}`, `{"N":0}`} {
		if got, w := patched(patchRequest(patch), current, quiet); got == nil || got == current || !got.TryLock() {
			t.Errorf("%s: got %p for %p, %s", patch, got, current, w.Body)
		}
	}
}

func TestPatchTypes(t *testing.T) {
	for contentType, status := range map[string]int{
		typePatch + "; charset=utf-8": 200, typeJSON: 200, "application/json-patch+json": 415, typeMsgpack: 415, "": 415,
	} {
		r := request(http.MethodPatch, "/", strings.NewReader(zipped(`{"id":2}`)), "Content-Type: "+contentType, "Content-Encoding: gzip")
		got, w := patched(r, lamp, quiet)
		if status == 415 {
			wantProblem(t, w, 415)
			wantHeader(t, w, "Accept-Patch", typePatch+", "+typeJSON)
		} else if got != (secretDevice{2, "lamp"}) {
			t.Errorf("%s: got %v, %s", contentType, got, w.Body)
		}
	}
	_, w := patched(patchRequest(""), lamp, quiet)
	wantProblem(t, w, 400)
	if _, err := (web.Patch[int]{}).Apply(1); err == nil {
		t.Error("the zero Patch was applied")
	}
}

// Whatever the patch, the hidden fields are all still there, and the target is as it was.
func FuzzPatch(f *testing.F) {
	f.Add(`{"lead":null,"coach":{"age":1},"by_desk":{"1":{"name":null}},"note":"n"}`)
	f.Add(`{"members":[{"name":"bob"},{"name":"ada","age":36}],"extra":{"who":{"name":"ada"}},"raw":{"z":null}}`)
	f.Fuzz(func(t *testing.T, patch string) {
		current := newTeam()
		got, w := patched(patchRequest(patch), current, quiet)
		if w.Code >= 500 || !reflect.DeepEqual(current, newTeam()) {
			t.Fatalf("got %s, and the target is %+v", w.Body, current)
		}
		if w.Code != 200 {
			return
		}
		deputy, _ := got.Deputy.Get()
		var hashes string
		for _, member := range got.Members {
			hashes += member.Hash
		}
		kept := fmt.Sprint(got.by, got.Budget, got.version, got.Lead.Hash, got.Lead.role, got.Coach.Hash, got.ByDesk[1].Hash, deputy.Hash, got.Extra["who"])
		if kept != fmt.Sprint("root", 7, 3, "h1admin", "h2h1h2", ada) || hashes != "h1h2" && hashes != "h2h1" {
			t.Errorf("got %+v", got)
		}
	})
}
