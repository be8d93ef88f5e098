package web_test

import (
	"math/big"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/web"
)

const password = "hunter2"

type (
	secretRedacted struct {
		Password string `proto:"1"`
	}
	secretStarred string
	secretText    string
	secretStored  struct {
		Password string `json:"-" proto:"-"`
	}
	secretTagged struct {
		Name     string `proto:"1"`
		Password string `json:"-" proto:"2" msgpack:"p" csv:"p"`
	}
	secretLogin struct {
		Password string `json:"password" proto:"1" msgpack:"p" csv:"p"`
	}
	secretShadowed struct {
		secretLogin
		Omit *int `json:"password,omitempty" proto:"-" msgpack:"-" csv:"-"`
	}
	secretField[T any] struct {
		Value T `proto:"1"`
	}
	secretID       [2]byte
	secretTwoFaced string
	secretSealed   struct{ password string }
)

func (secretRedacted) MarshalJSON() ([]byte, error)   { return []byte(`{}`), nil }
func (secretStarred) MarshalJSON() ([]byte, error)    { return []byte(`"*"`), nil }
func (secretText) MarshalText() ([]byte, error)       { return []byte("*"), nil }
func (s secretStored) MarshalBinary() ([]byte, error) { return []byte(s.Password), nil }
func (secretID) MarshalText() ([]byte, error)         { return []byte("id"), nil }
func (secretID) MarshalBinary() ([]byte, error)       { return []byte("id"), nil }

func (secretTwoFaced) MarshalJSON() ([]byte, error)   { return []byte(`"*"`), nil }
func (s secretTwoFaced) MarshalText() ([]byte, error) { return []byte(s), nil }
func (s secretSealed) MarshalBinary() ([]byte, error) { return []byte(s.password), nil }

// named has settings that say nothing about hiding.
var named = quiet.WithCodecs(codecs...).WithCSV(csv.Config{}.WithBOM(true))

// wantHidden checks that web shows the password in no format, though those in shownBy do by themselves.
func wantHidden[T any](t *testing.T, v T, shownBy ...string) {
	t.Helper()
	var table strings.Builder
	_ = csv.WriteRows(&table, slices.Values([]T{v}), csv.Config{}) // an error shows nothing
	packed, _ := codecs[1].Marshal(v)
	message, _ := codecs[2].Marshal(v)
	for format, unguarded := range map[string]string{typeMsgpack: string(packed), typeProtobuf: string(message), typeCSV: table.String()} {
		if slices.Contains(shownBy, format) && !strings.Contains(unguarded, password) {
			t.Errorf("%T has nothing to hide in %s", v, format)
		}
		r := get("/", "Accept: "+format+", application/json;q=0.1")
		for _, w := range []*httptest.ResponseRecorder{
			respond(r, v, quiet), respond(r, v, named), newResource(v).serve(r), stream(r, rowsOf(nil, v), quiet), stream(r, rowsOf(nil, v), named),
		} {
			if w.Code != 200 || strings.Contains(w.Body.String(), password) {
				t.Errorf("%T as %s: got %d, %q", v, format, w.Code, w.Body)
			}
		}
	}
}

func TestClientsCantGetAroundJSON(t *testing.T) {
	all, user := []string{typeMsgpack, typeProtobuf, typeCSV}, secretRedacted{password}
	wantHidden(t, user, all...)
	wantHidden(t, &secretField[secretStarred]{password}, all...)
	wantHidden(t, secretField[brisk.Optional[secretStarred]]{brisk.Some[secretStarred](password)}, all...)
	wantHidden(t, secretTagged{"a", password}, all...)
	wantHidden(t, secretShadowed{secretLogin: secretLogin{password}}, all...)
	wantHidden(t, secretField[secretText]{password}, typeProtobuf)
	wantHidden(t, secretField[[]*secretRedacted]{[]*secretRedacted{&user}}, typeMsgpack, typeProtobuf)
	wantHidden(t, secretStored{password}, typeMsgpack)
	wantHidden(t, secretSealed{password}, typeMsgpack)
	wantHidden(t, secretField[secretTwoFaced]{password}, all...)
	wantHidden[any](t, map[string]any{"a": 1, "b": []any{nil, &secretField[brisk.Optional[any]]{brisk.Some[any](user)}}}, typeMsgpack)

	mask, _ := brisk.NewMask[secretField[any]]("Value")
	wantHidden(t, mask.Apply(secretField[any]{user}), typeMsgpack)

	c, reports := recording(quiet)
	wantProblem(t, respond(get("/", "Accept: "+typeMsgpack), user, c), 406)
	if why := (*reports)[0].Err.Error(); !strings.Contains(why, "secretRedacted") || !strings.Contains(why, "AllowAllFormats") {
		t.Errorf("the report says %q", why)
	}
	cycle := []any{nil, nil}
	cycle[0], cycle[1] = cycle, cycle
	wantProblem(t, respond(get("/", "Accept: "+typeMsgpack), cycle, quiet), 500)
}

func TestOrdinaryTypesKeepTheirFormats(t *testing.T) {
	type secretStamp struct{ time.Time }
	type secretUsual struct {
		secretDevice
		At      time.Time                 `proto:"3"`
		Patch   brisk.Optional[time.Time] `proto:"4"`
		Hidden  string                    `json:"-" proto:"-"`
		Unknown []byte                    `json:"-" proto:"unknown"`
	}
	for _, v := range []any{
		secretUsual{}, secretStamp{}, secretID{}, secretText(""), big.NewInt(1), netip.Addr{}, json.RawMessage("1"),
		map[string]any{"a": []any{lamp, nil}}, nil,
	} {
		wantHeader(t, respond(get("/", "Accept: "+typeMsgpack), v, quiet), "Content-Type", typeMsgpack)
	}
	wantHeader(t, respond(get("/", "Accept: "+typeProtobuf), secretUsual{}, quiet), "Content-Type", typeProtobuf)
	wantHeader(t, stream(get("/", "Accept: text/csv"), rowsOf(nil, &secretUsual{}), quiet), "Content-Type", typeCSV)
	wantHeader(t, stream(get("/", "Accept: text/csv"), rowsOf(nil, secretField[secretID]{}), quiet), "Content-Type", typeCSV)
	for _, codec := range codecs {
		if _, w := bind[secretUsual](post(codec.ContentType(), encoded(t, codec, secretUsual{})), quiet); w.Code != 200 {
			t.Errorf("%s: got %s", codec.ContentType(), w.Body)
		}
	}
}

type secretRole string

func (*secretRole) UnmarshalJSON([]byte) error { return errSource }

func wantRefused[T any](t *testing.T, codec brisk.Codec, taken string) {
	t.Helper()
	body := encoded(t, codec, new(T))
	for _, c := range []web.Config{quiet, named} {
		_, w := bind[T](post(codec.ContentType(), body), c)
		wantProblem(t, w, 415)
		wantHeader(t, w, "Accept", taken)
	}
}

func TestBodiesCantGetAroundJSON(t *testing.T) {
	for _, codec := range codecs[1:] {
		wantRefused[secretField[secretRole]](t, codec, typeJSON)
		wantRefused[secretTagged](t, codec, typeJSON)
	}
	type secretRequired struct {
		ID int `brisk:"required" proto:"1"`
	}
	for _, codec := range codecs {
		_, w := bind[secretRequired](post(codec.ContentType(), encoded(t, codec, secretField[string]{"no ID"})), quiet)
		wantProblem(t, w, 400)
		if got, w := bind[secretRequired](post(codec.ContentType(), encoded(t, codec, secretRequired{1})), quiet); got.ID != 1 {
			t.Errorf("%s: got %s", codec.ContentType(), w.Body)
		}
	}
}

type secretOpen secretTagged

func (secretOpen) AllowAllFormats() {}

type secretOpenHolder struct{ Inner secretTagged }

func (secretOpenHolder) AllowAllFormats() {}

func TestOnlyATypeOptsOut(t *testing.T) {
	open := secretOpen{"a", password}
	for _, codec := range codecs[1:] {
		body := encoded(t, codec, open)
		wantBody(t, respond(get("/", "Accept: "+codec.ContentType()), open, quiet), codec.ContentType(), body)
		if got, w := bind[secretOpen](post(codec.ContentType(), body), quiet); got != open {
			t.Errorf("%s: got %v, %s", codec.ContentType(), got, w.Body)
		}
	}
	wantBody(t, stream(get("/", "Accept: text/csv"), rowsOf(nil, open), quiet), typeCSV, "Name,p\na,"+password+"\n")

	// It speaks neither for the types within it, nor for one that embeds it.
	wantHidden(t, secretOpenHolder{secretTagged{"a", password}}, typeMsgpack)
	wantHidden(t, struct {
		secretOpen
		Token string `json:"-" proto:"3" msgpack:"t" csv:"t"`
	}{Token: password}, typeMsgpack, typeProtobuf, typeCSV)
}

func TestFormatTagsHoldInEveryFormat(t *testing.T) {
	type secretRounded struct {
		Latitude float64 `proto:"1" brisk:"precision=1"`
	}
	type secretDay struct {
		Born time.Time `proto:"1" brisk:"layout=DateOnly"`
	}
	type secretSeconds struct {
		At time.Time `proto:"1" brisk:"unix"`
	}
	type secretExact struct {
		At   time.Time     `proto:"1" brisk:"unixnano"`
		Took time.Duration `proto:"2" brisk:"duration=string"`
	}
	for _, codec := range codecs[1:] {
		for v, want := range map[any]int{secretRounded{}: 406, secretDay{}: 406, secretSeconds{}: 406, secretExact{}: 200} {
			if w := respond(get("/", "Accept: "+codec.ContentType()), v, quiet); w.Code != want {
				t.Errorf("%T as %s: got %d", v, codec.ContentType(), w.Code)
			}
		}
		wantRefused[secretDay](t, codec, typeJSON)
		if _, w := bind[secretRounded](post(codec.ContentType(), encoded(t, codec, secretRounded{})), quiet); w.Code != 200 {
			t.Errorf("JSON takes any number, and %s gives %s", codec.ContentType(), w.Body)
		}
	}
	wantBody(t, stream(get("/", "Accept: text/csv"), rowsOf(nil, secretRounded{51.507}), quiet), typeCSV, "Latitude\n51.5\n")
}

// A foreignCodec is one that brisk knows nothing of.
type foreignCodec struct {
	brisk.Codec
	contentType string
}

func (c foreignCodec) ContentType() string { return c.contentType }

func TestForeignCodecsAreGuarded(t *testing.T) {
	type secretLeftOut struct {
		Password string `json:"-" cbor:"-"`
	}
	c := quiet.WithCodecs(json.Config{}, foreignCodec{msgpack.Config{}, "application/cbor"})
	for v, want := range map[any]int{
		lamp: 200, secretLeftOut{}: 200, time.Time{}: 200, secretTagged{}: 406, secretText(""): 406, secretStored{}: 406,
	} {
		if w := respond(get("/", "Accept: application/cbor"), v, c); w.Code != want {
			t.Errorf("%T: got %d", v, w.Code)
		}
	}
}

// A secretMessage looks like the work of protoc-gen-go.
type secretMessage struct {
	TypeName string `json:"type_name"`
}

func (*secretMessage) ProtoReflect() {}

type messageCodec struct{ json.Config }

func (messageCodec) Serves(t reflect.Type) bool { return t == reflect.TypeFor[*secretMessage]() }

func TestGeneratedMessagesNeedTheirCodec(t *testing.T) {
	c, reports := recording(quiet)
	for _, codec := range codecs {
		_, w := bind[*secretMessage](post(codec.ContentType(), `{"typeName":"T"}`), c)
		wantProblem(t, w, 500)
		wantProblem(t, respond(get("/", "Accept: "+codec.ContentType()), []*secretMessage{{}}, c), 500)
	}
	wantProblem(t, stream(get("/"), rowsOf(nil, &secretMessage{}), c), 500)
	for _, p := range *reports {
		if !strings.Contains(p.Err.Error(), "generated Protobuf message") {
			t.Errorf("the report says %v", p.Err)
		}
	}

	c = quiet.WithCodecs(messageCodec{})
	got, _ := bind[secretMessage](post(typeJSON, `{"type_name":"T"}`), c)
	wantBody(t, respond(get("/"), &got, c), typeJSON, `{"type_name":"T"}`)
}
