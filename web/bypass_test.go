package web_test

import (
	"math/big"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/json"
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
	secretID [2]byte
)

func (secretRedacted) MarshalJSON() ([]byte, error)   { return []byte(`{}`), nil }
func (secretStarred) MarshalJSON() ([]byte, error)    { return []byte(`"*"`), nil }
func (secretText) MarshalText() ([]byte, error)       { return []byte("*"), nil }
func (s secretStored) MarshalBinary() ([]byte, error) { return []byte(s.Password), nil }
func (secretID) MarshalText() ([]byte, error)         { return []byte("id"), nil }
func (secretID) MarshalBinary() ([]byte, error)       { return []byte("id"), nil }

// wantHidden checks that the default shows the password in no format, and that those in shownBy do once they are named.
func wantHidden[T any](t *testing.T, v T, shownBy ...string) {
	t.Helper()
	shown, named := "", quiet.WithCodecs(codecs...).WithCSV(csv.Config{})
	for _, format := range []string{typeMsgpack, typeProtobuf, typeCSV} {
		r := get("/", "Accept: "+format+", application/json;q=0.1")
		safe, cached, plain := respond(r, v, quiet), newResource(v).serve(r), respond(r, v, named)
		if format == typeCSV {
			safe, plain = stream(r, rowsOf(nil, v), quiet), stream(r, rowsOf(nil, v), named)
		}
		if safe.Code != 200 || cached.Code != 200 || strings.Contains(safe.Body.String()+cached.Body.String(), password) {
			t.Errorf("%T as %s: got %d, %q, and from the cache %d, %q", v, format, safe.Code, safe.Body, cached.Code, cached.Body)
		}
		if strings.Contains(plain.Body.String(), password) {
			shown += format
		}
	}
	if shown != strings.Join(shownBy, "") {
		t.Errorf("%T is shown by %q once they are named; want %q", v, shown, shownBy)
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
	wantHidden[any](t, map[string]any{"a": 1, "b": []any{nil, &secretField[brisk.Optional[any]]{brisk.Some[any](user)}}}, typeMsgpack)

	mask, _ := brisk.NewMask[secretField[any]]("Value")
	wantHidden(t, mask.Apply(secretField[any]{user}), typeMsgpack)

	c, reports := recording(quiet)
	wantProblem(t, respond(get("/", "Accept: "+typeMsgpack), user, c), 406)
	if why := (*reports)[0].Err.Error(); !strings.Contains(why, "secretRedacted") || !strings.Contains(why, "WithCodecs") {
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
	_, w := bind[T](post(codec.ContentType(), body), quiet)
	wantProblem(t, w, 415)
	wantHeader(t, w, "Accept", taken)
	if _, w = bind[T](post(codec.ContentType(), body), quiet.WithCodecs(codecs...)); w.Code != 200 {
		t.Errorf("once it is named: got %s", w.Body)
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
	wantRefused[secretRequired](t, codecs[2], typeJSON+", "+typeMsgpack)
}
