package web_test

import (
	"context"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/web"
)

var codecs = []brisk.Codec{json.Config{}, msgpack.Config{}, protobuf.Config{}}

func TestBindByContentType(t *testing.T) {
	for i, types := range [][]string{
		{typeJSON, "Application/JSON", `application/json ;; Charset="UTF\-8" ; x="a;b"`, "application/json;charset=utf8;",
			"application/json; charset=us-ascii", "application/merge-patch+json", "application/vnd.api+JSON"},
		{typeMsgpack, "application/msgpack", "application/X-MsgPack"},
		{typeProtobuf, "application/protobuf; proto=a.B", "application/vnd.google.protobuf", "application/x-google-protobuf"},
	} {
		body := encoded(t, codecs[i], lamp)
		for _, contentType := range types {
			if got, w := bind[secretDevice](post(contentType, body), quiet); got != lamp || w.Body.Len() > 0 || len(w.Header()) > 0 {
				t.Errorf("%s: got %v, %s", contentType, got, w.Body)
			}
		}
		if got, w := bind[*secretDevice](post(types[0], zipped(body), "Content-Encoding: gzip"), quiet); got == nil || *got != lamp {
			t.Errorf("%s, into a pointer: got %v, %s", types[0], got, w.Body)
		}
	}
}

func TestBindRefusesTypes(t *testing.T) {
	const all = typeJSON + ", " + typeMsgpack + ", " + typeProtobuf
	for _, r := range []*http.Request{
		post("", "{}"), request("POST", "/", strings.NewReader("{}")), post("text/plain", "{}"), post("*/*", "{}"),
		post("application/jsonx", "{}"), post("application/json; charset=utf-16", "{}"), post("application/json; charset", "{}"),
		post("application/json, text/plain", "{}"), post(typeJSON, "{}", "Content-Type: text/plain"), post("text/plain;x=+json", "{}"),
	} {
		_, w := bind[secretDevice](r, quiet)
		wantProblem(t, w, 415)
		wantHeader(t, w, "Accept", all)
		wantHeader(t, w, "Accept-Encoding", "")
	}
	_, w := bind[secretDevice](request("PATCH", "/", strings.NewReader("{}")), quiet)
	wantHeader(t, w, "Accept-Patch", all)

	_, w = bind[secretDevice](post(typeMsgpack, "\x80"), quiet.WithCodecs(json.Strict))
	wantProblem(t, w, 415)
	wantHeader(t, w, "Accept", typeJSON)
}

func TestEmptyBody(t *testing.T) {
	for _, r := range []*http.Request{request("POST", "/", nil), post(typeJSON, ""), post(typeMsgpack, ""), {URL: get("/").URL}} {
		if _, w := bind[secretDevice](r, quiet); wantProblem(t, w, 400).Detail != "the body is empty" {
			t.Errorf("got %s", w.Body)
		}
	}
	if got, err := web.Decode[*secretDevice](post(typeProtobuf, ""), quiet); err != nil || *got != (secretDevice{}) {
		t.Errorf("the empty message: got %v, %v", got, err)
	}
}

func TestBadBodies(t *testing.T) {
	for _, c := range []struct{ contentType, body, pointer, detail string }{
		{typeJSON, `{"note":"a","items":[{},{"id":"7"}]}`, "/items/1/id", "a number in quotes"},
		{typeJSON, `{"items":{}}`, "/items", "expected an array, found an object"},
		{typeJSON, `{"items":[{"id":1,}]}`, "/items/0/id", "comma"},
		{typeJSON, `{"note":"a"`, "/note", "end"},
		{typeJSON, `{} {}`, "", ""},
		{typeJSON, `{}]`, "", ""},
		{typeJSON, `null`, "", "expected a value, found null"},
		{typeJSON, strings.Repeat("[", 10_001), "?", ""},
		{typeMsgpack, "\x81\xa5items\x91\x81\xa2id\xa1x", "/items/0/id", "expected an integer"},
		{typeMsgpack, "\x80\x80", "", "more data follows"},
		{typeMsgpack, "\xc0", "", "found null"},
		{typeMsgpack, "\x81\xa5items\xdd\xff\xff\xff\xff", "?", ""},
		{typeProtobuf, "\x12\x03\x12\x01\xff", "/items/0/name", "UTF-8"},
		{typeProtobuf, "\x0a\x01a\x00", "", ""},
	} {
		got, w := bind[*secretOrder](post(c.contentType, c.body), quiet)
		p := wantProblem(t, w, 400)
		if got != nil || len(p.Errors) != 1 || c.pointer != "?" && p.Errors[0].Pointer != c.pointer || !strings.Contains(p.Errors[0].Detail, c.detail) {
			t.Errorf("%.50q: got %v, %s", c.body, got, w.Body)
		}
	}
}

func TestLongNamesAreNotEchoed(t *testing.T) {
	body := `{"items":[{"` + strings.Repeat("é", 5000) + `":1}]}`
	_, w := bind[secretOrder](post(typeJSON, body), quiet.WithCodecs(json.Strict))
	if p := wantProblem(t, w, 400); w.Body.Len() > 3000 || p.Errors[0].Pointer != "/items/0" || !strings.HasPrefix(p.Errors[0].Detail, "unknown field") {
		t.Errorf("got %.300s", w.Body)
	}
}

// secretMethod fails in the way that its text names.
type secretMethod struct{}

func (m *secretMethod) UnmarshalJSON(data []byte) error {
	return m.UnmarshalText(data[1 : len(data)-1])
}

func (*secretMethod) UnmarshalText(text []byte) error {
	switch string(text) {
	case "syntax":
		return fmt.Errorf("secret: %w", stdjson.Unmarshal([]byte("{"), new(any)))
	case "mismatch":
		return fmt.Errorf("secret: %w", stdjson.Unmarshal([]byte("1"), new(secretOrder)))
	case "bare mismatch":
		return stdjson.Unmarshal([]byte(`{"note":1}`), new(secretOrder))
	case "nested":
		return json.Strict.Unmarshal([]byte(`["plain"]`), new([]secretMethod))
	case "nil target":
		return stdjson.Unmarshal([]byte("1"), (*secretOrder)(nil))
	case "strconv":
		_, err := strconv.Atoi("x")
		return err
	case "prefixed":
		return errors.New("json: secret")
	case "told":
		return fmt.Errorf("secret: %w", web.FieldError{Pointer: "/unit", Detail: "unknown unit"})
	case "problem":
		return &web.Problem{Status: 409}
	}
	return errors.New("secret")
}

func TestMethodsLeakNothing(t *testing.T) {
	for _, c := range []web.Config{quiet, quiet.WithCodecs(json.Strict, msgpack.Config{})} {
		for _, codec := range codecs[:2] {
			send := func(text string) *httptest.ResponseRecorder {
				_, w := bind[map[string]secretMethod](post(codec.ContentType(), encoded(t, codec, map[string]string{"a/b": text})), c)
				return w
			}
			for _, text := range []string{"plain", "syntax", "mismatch", "bare mismatch", "nested", "nil target", "strconv", "prefixed"} {
				if p := wantProblem(t, send(text), 400); len(p.Errors) != 1 || p.Errors[0].Pointer != "/a~1b" {
					t.Errorf("%s, %s: got %+v", codec.ContentType(), text, p)
				}
			}
			if p := wantProblem(t, send("told"), 400); !slices.Equal(p.Errors, []web.FieldError{{"/a~1b/unit", "unknown unit"}}) {
				t.Errorf("%s: got %+v", codec.ContentType(), p)
			}
			wantProblem(t, send("problem"), 409)
		}
	}
}

func TestReasonsOfOtherTypes(t *testing.T) {
	type secretFields struct {
		At   time.Time
		Unix time.Time     `brisk:"unix"`
		Day  time.Time     `brisk:"layout=DateOnly"`
		Took time.Duration `brisk:"duration=string"`
		Addr netip.Addr
		Data []byte
		N    int64 `json:",string"`
		Keys map[int64]bool
		Must struct {
			ID int `brisk:"required"`
		}
	}
	for body, detail := range map[string]string{
		`{"At":"x"}`: "a time", `{"At":1}`: "", `{"Unix":"x"}`: "", `{"Day":"x"}`: "", `{"Took":"x"}`: "", `{"Addr":"x"}`: "invalid value",
		`{"Data":"!"}`: "base64", `{"N":1}`: "inside a string", `{"N":"x"}`: "", `{"Keys":{"x":true}}`: "integer", `{"Must":{}}`: "ID",
	} {
		_, w := bind[secretFields](post(typeJSON, body), quiet)
		if p := wantProblem(t, w, 400); !strings.Contains(p.Detail, detail) || !strings.HasPrefix(p.Detail, "/") {
			t.Errorf("%s: got %s", body, w.Body)
		}
	}
}

func wantMistake[T any](t *testing.T, contentType, body string) {
	t.Helper()
	c, reports := recording(quiet)
	_, w := bind[T](post(contentType, body), c)
	if p := wantProblem(t, w, 500); p.Detail != "" || len(*reports) != 1 || (*reports)[0].Err == nil {
		t.Errorf("%v: got %s, and reports %v", reflect.TypeFor[T](), w.Body, *reports)
	}
}

func TestBadTargets(t *testing.T) {
	type secretBadTag struct {
		ID int `brisk:"nonsense"`
	}
	wantMistake[chan int](t, typeJSON, "1")
	wantMistake[chan int](t, typeMsgpack, "\x01")
	wantMistake[chan int](t, typeProtobuf, "")
	wantMistake[fmt.Stringer](t, typeJSON, "{}")
	wantMistake[struct{ F func() }](t, typeJSON, `{"F":1}`)
	wantMistake[map[secretDevice]int](t, typeJSON, `{"a":1}`)
	wantMistake[secretBadTag](t, typeJSON, `{"ID":1}`)

	_, w := bind[secretUntagged](post(typeProtobuf, "\x08\x01"), quiet)
	wantProblem(t, w, 415)
	wantHeader(t, w, "Accept", typeJSON+", "+typeMsgpack)
	_, w = bind[[]secretDevice](post(typeProtobuf, ""), quiet)
	wantProblem(t, w, 415)
	_, w = bind[secretUntagged](post(typeProtobuf, ""), quiet.WithCodecs(protobuf.Config{}))
	wantProblem(t, w, 500)

	// A field that JSON can't have is no fault of a type whose clients never send it.
	type secretHooked struct {
		ID   int
		Hook func()
	}
	_, w = bind[secretHooked](post(typeJSON, `{"ID":"x"}`), quiet)
	wantProblem(t, w, 400)
	_, w = bind[secretHooked](post(typeProtobuf, "\x08\x01"), quiet)
	wantProblem(t, w, 415)
}

type secretWritten struct{ A int }

func (secretWritten) MarshalText() ([]byte, error) { return nil, nil }

func TestBadKeys(t *testing.T) {
	const body = `{"Value":[{"1":true}]}`
	wantMistake[secretField[[]map[secretDevice]bool]](t, typeJSON, body)
	wantMistake[secretField[[]map[secretWritten]bool]](t, typeJSON, body)
	wantMistake[secretField[[]map[bool]bool]](t, typeJSON, body)
	wantMistake[secretField[[]map[[2]int]bool]](t, typeJSON, body)
	if stdjson.Unmarshal([]byte(`{"1":true}`), new(map[float64]bool)) != nil {
		wantMistake[secretField[[]map[float64]bool]](t, typeJSON, body)
	} else { // Go 1.27 takes more keys, so the client is at fault
		_, w := bind[map[*int]bool](post(typeJSON, `{"1":"x"}`), quiet)
		wantProblem(t, w, 400)
	}
	type secretBoth struct {
		Keys  map[secretDevice]int
		Value secretDevice
	}
	_, w := bind[secretBoth](post(typeJSON, `{"Value":"x"}`), quiet)
	wantProblem(t, w, 400)
}

type secretChecked []int

func (c secretChecked) Validate() error {
	var errs []error
	for i, n := range c {
		if n < 0 {
			errs = append(errs, &web.FieldError{Pointer: "/" + strconv.Itoa(i), Detail: "must not be negative"})
		} else if n == 0 {
			errs = append(errs, errors.New("secret"))
		}
	}
	return errors.Join(errs...)
}

func TestValidation(t *testing.T) {
	got, w := bind[secretChecked](post(typeJSON, "[-1,1,0,-1]"), quiet)
	if p := wantProblem(t, w, 422); got != nil || !slices.Equal(p.Errors, []web.FieldError{{"/0", "must not be negative"}, {"/3", "must not be negative"}}) {
		t.Errorf("got %v, %s", got, w.Body)
	}
	_, w = bind[*secretChecked](post(typeJSON, "[0]"), quiet)
	wantProblem(t, w, 422)
	_, w = bind[secretChecked](post(typeJSON, "["+strings.Repeat("-1,", 500)+"1]"), quiet)
	if p := wantProblem(t, w, 422); len(p.Errors) != 100 {
		t.Errorf("got %d errors", len(p.Errors))
	}

	var verdict error
	c := quiet.WithValidator(func(_ context.Context, v any) error {
		if _, ok := v.(*secretChecked); !ok {
			t.Errorf("the validator got a %T", v)
		}
		return verdict
	})
	if _, err := web.Decode[*secretChecked](post(typeJSON, "[1]"), c); err != nil {
		t.Error(err)
	}
	for err, status := range map[error]int{nil: 422, errors.New("secret"): 422, &web.Problem{Status: 403}: 403} {
		verdict = err
		_, w = bind[secretChecked](post(typeJSON, "[0]"), c)
		wantProblem(t, w, status)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	verdict = ctx.Err()
	_, w = bind[secretChecked](post(typeJSON, "[1]").WithContext(ctx), c)
	wantProblem(t, w, 499)
}

func TestLimitsReachEveryCodec(t *testing.T) {
	order := secretOrder{Items: []secretDevice{lamp, lamp, lamp}}
	for _, codec := range codecs {
		for limits, status := range map[brisk.Limits]int{{MaxBytes: 5}: 413, {MaxElements: 2}: 413, {MaxDepth: 1}: 400} {
			c := quiet.WithLimits(limits).WithCodecs(codecs...)
			_, err := web.Decode[secretOrder](post(codec.ContentType(), encoded(t, codec, order)), c)
			p, _ := errors.AsType[*web.Problem](err)
			if _, ok := errors.AsType[*brisk.LimitError](err); !ok || p.Status != status || c.Limits() != limits {
				t.Errorf("%s, %+v: got %v", codec.ContentType(), limits, err)
			}
			if _, err := web.Decode[secretOrder](post(codec.ContentType(), encoded(t, codec, order)), c.WithLimits(brisk.Limits{})); err != nil {
				t.Errorf("%s, without the limits again: %v", codec.ContentType(), err)
			}
		}
	}
}

// secretKeeper breaks the rule that a method must copy what it keeps.
type secretKeeper struct{ kept []byte }

func (k *secretKeeper) UnmarshalText(text []byte) error { k.kept = text; return nil }

func TestKeptInputIsNotReused(t *testing.T) {
	for _, codec := range codecs[:2] {
		first, _ := bind[secretKeeper](post(codec.ContentType(), encoded(t, codec, "mine")), quiet)
		bind[string](post(typeJSON, `"theirs"`), quiet)
		if string(first.kept) != "mine" {
			t.Errorf("%s: the first request now has %q", codec.ContentType(), first.kept)
		}
	}
}

// vendorJSON and otherCodec are codecs of a user's.
type vendorJSON struct{ json.Config }

func (vendorJSON) ContentType() string { return "application/vnd.shop+json; v=2" }

type otherCodec struct{ brisk.Codec }

func (otherCodec) ContentType() string         { return "application/cbor" }
func (otherCodec) Unmarshal([]byte, any) error { return errors.New("secret") }

func TestOwnCodecs(t *testing.T) {
	c := quiet.WithCodecs(json.Config{}, vendorJSON{json.Strict}, otherCodec{msgpack.Config{}})
	_, w := bind[secretDevice](post("application/vnd.shop+json", `{"x":1}`), c)
	if p := wantProblem(t, w, 400); !strings.Contains(p.Detail, "unknown field") {
		t.Errorf("got %s", w.Body)
	}
	_, w = bind[secretDevice](post("application/cbor", "x"), c)
	wantProblem(t, w, 400)
	wantBody(t, respond(get("/", "Accept: application/vnd.shop+json;v=2"), 1, c), "application/vnd.shop+json; v=2", "1")
	wantProblem(t, respond(get("/", "Accept: application/vnd.shop+json;v=3"), 1, c), 406)
}

func TestWithCodecsRefusesMistakes(t *testing.T) {
	for _, list := range [][]brisk.Codec{nil, slices.Repeat(codecs, 6), {namelessCodec{}}} {
		func() {
			defer func() {
				if p, _ := recover().(string); !strings.HasPrefix(p, "web: ") {
					t.Errorf("%d codecs: got the panic %q", len(list), p)
				}
			}()
			quiet.WithCodecs(list...)
		}()
	}
}

type namelessCodec struct{ json.Config }

func (namelessCodec) ContentType() string { return "json" }

// The way back of a rollout must cover this package too.
func TestShadowingSeesRequestsAndResponses(t *testing.T) {
	json.SetShadow(json.Shadow{Rate: 1, Methods: true, Report: func(d json.Difference) { t.Error(d) }})
	defer json.SetShadow(json.Shadow{})
	for name, call := range map[string]func(){
		"Bind":    func() { bind[secretCounted](post(typeJSON, `"a"`), quiet) },
		"Respond": func() { respond(get("/"), secretCounted{}, quiet) },
		"Stream":  func() { stream(get("/"), rowsOf(nil, secretCounted{}), quiet) },
	} {
		methodCalls = 0
		if call(); methodCalls < 2 {
			t.Errorf("%s ran only one library", name)
		}
	}
}

type secretCounted struct{}

var methodCalls int

func (secretCounted) MarshalText() ([]byte, error) { methodCalls++; return nil, nil }
func (*secretCounted) UnmarshalText([]byte) error  { methodCalls++; return nil }

// decodesStrictly reports whether codec takes body, with no bad UTF-8.
func decodesStrictly(codec brisk.Codec, body string, order *secretOrder) bool {
	if own, ok := codec.(json.Config); ok {
		codec, body = own.WithRejectInvalidUTF8(true), strings.TrimPrefix(body, "\ufeff")
	}
	return codec.Unmarshal([]byte(body), order) == nil && utf8.ValidString(order.Note) &&
		!slices.ContainsFunc(order.Items, func(d secretDevice) bool { return !utf8.ValidString(d.Name) })
}

func FuzzBind(f *testing.F) {
	order := secretOrder{"a", []secretDevice{lamp}}
	for _, codec := range codecs {
		f.Add(codec.ContentType()+`; charset="utf-8"`, "", encoded(f, codec, order))
		f.Add(codec.ContentType(), "gzip", zipped(encoded(f, codec, order)))
		f.Add(codec.ContentType(), "zstd", framed(encoded(f, codec, order)))
	}
	c := quiet.WithLimits(brisk.Limits{MaxBytes: 200})
	f.Fuzz(func(t *testing.T, contentType, coding, body string) {
		_, w := bind[secretOrder](post(contentType, body, "Content-Encoding: "+coding), c)
		if w.Code != 200 && !leak.MatchString(body) && !strings.Contains(body, `\u`) && coding == "" {
			wantProblem(t, w, w.Code)
		}
		if !slices.Contains([]int{200, 400, 413, 415}, w.Code) {
			t.Fatalf("got %d, %s", w.Code, w.Body)
		}
		// The codec alone is the judge of a plain body, and compressing it changes nothing.
		for _, codec := range codecs {
			var want secretOrder
			status := 200
			if len(body) > 200 {
				status = 413
			} else if !decodesStrictly(codec, body, &want) {
				want, status = secretOrder{}, 400
			}
			for _, r := range []*http.Request{post(codec.ContentType(), body), post(codec.ContentType(), zipped(body), "Content-Encoding: gzip")} {
				if got, w := bind[secretOrder](r, c); w.Code != status || !reflect.DeepEqual(got, want) {
					t.Fatalf("%v: got %d, %+v; want %d, %+v", r.Header, w.Code, got, status, want)
				}
			}
		}
	})
}
