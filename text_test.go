package brisk_test

import (
	"bytes"
	"encoding"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/encoding/xmlstream"
)

// These stand for the types of other modules.
type (
	point struct{ X, Y int }
	level uint8
	code  string
	// An opinionated has methods, which its registration overrides.
	opinionated struct{ word string }
)

var errOverridden = errors.New("an overridden method was called")

func (opinionated) MarshalJSON() ([]byte, error)                       { return nil, errOverridden }
func (*opinionated) UnmarshalJSON([]byte) error                        { return errOverridden }
func (opinionated) MarshalText() ([]byte, error)                       { return nil, errOverridden }
func (opinionated) AppendText([]byte) ([]byte, error)                  { return nil, errOverridden }
func (*opinionated) UnmarshalText([]byte) error                        { return errOverridden }
func (opinionated) MarshalMsgpack() ([]byte, error)                    { return nil, errOverridden }
func (opinionated) MarshalCSV() (string, error)                        { return "", errOverridden }
func (*opinionated) UnmarshalCSV(string) error                         { return errOverridden }
func (opinionated) MarshalXML(*xml.Encoder, xml.StartElement) error    { return errOverridden }
func (*opinionated) UnmarshalXML(*xml.Decoder, xml.StartElement) error { return errOverridden }

var (
	levels   = []string{"low", "high"}
	errLevel = errors.New("no such level")
)

func parseLevel(text string) (level, error) {
	if i := slices.Index(levels, text); i >= 0 {
		return level(i), nil
	}
	return 0, errLevel
}

func init() {
	brisk.RegisterText(func(p point) string { return fmt.Sprintf("%d/%d", p.X, p.Y) }, func(text string) (p point, err error) {
		_, err = fmt.Sscanf(text, "%d/%d", &p.X, &p.Y)
		return p, err
	})
	brisk.RegisterText(func(l level) string { return levels[l] }, parseLevel)
	brisk.RegisterText(func(c code) string { return "#" + string(c) }, func(text string) (code, error) { return code(text[1:]), nil })
	brisk.RegisterText(func(o opinionated) string { return o.word }, func(text string) (opinionated, error) { return opinionated{text}, nil })
	brisk.RegisterText((*url.URL).String, url.Parse)
}

type place struct {
	At    point                `proto:"1"`
	Level level                `proto:"2,text" xml:",attr"`
	Code  brisk.Optional[code] `proto:"3,text"`
	Word  opinionated          `proto:"4"`
	Site  *url.URL             `proto:"5"`
}

var home = place{point{1, 2}, 1, brisk.Some[code]("a"), opinionated{"w"}, &url.URL{Scheme: "https", Host: "a.example"}}

func wantEqual(t *testing.T, what string, got, want any, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, %v; want %v", what, got, err, want)
	}
}

// wantForm checks that codec writes v as it does the plain value, and reads that back.
func wantForm[T any](t *testing.T, codec brisk.Codec, v T, plain any) {
	t.Helper()
	want, plainErr := codec.Marshal(plain)
	got, err := codec.Marshal(v)
	wantEqual(t, codec.ContentType(), string(got), string(want), err, plainErr)
	var back T
	err = codec.Unmarshal(want, &back)
	wantEqual(t, codec.ContentType(), back, v, err)
}

func TestRegisteredTextInCodecs(t *testing.T) {
	type plainPlace struct{ At, Level, Code, Word, Site string }
	for _, codec := range []brisk.Codec{json.Config{}, msgpack.Config{}} {
		wantForm(t, codec, home, plainPlace{"1/2", "high", "#a", "w", "https://a.example"})
		wantForm(t, codec, point{3, 4}, "3/4")
		wantForm(t, codec, &opinionated{"w"}, "w")
		wantForm(t, codec, []level{1, 0}, []string{"high", "low"})
		wantForm(t, codec, map[point]level{{1, 2}: 1}, map[string]string{"1/2": "high"})
		wantForm(t, codec, map[code]*point{"a": nil}, map[string]any{"#a": nil})
		wantForm(t, codec, map[string]opinionated{"a": {"w"}}, map[string]string{"a": "w"})

		got, err := codec.Marshal(struct{ Held encoding.TextMarshaler }{opinionated{"w"}})
		want, _ := codec.Marshal(map[string]string{"Held": "w"})
		wantEqual(t, "in an interface", got, want, err)

		bad, _ := codec.Marshal("middle")
		if err := codec.Unmarshal(bad, new(level)); !errors.Is(err, errLevel) {
			t.Errorf("%s: got %v", codec.ContentType(), err)
		}
	}
}

func TestRegisteredTextInProtobuf(t *testing.T) {
	wantForm(t, protobuf.Config{}, home, struct {
		At    string `proto:"1"`
		Level string `proto:"2"`
		Code  string `proto:"3"`
		Word  string `proto:"4"`
		Site  string `proto:"5"`
	}{"1/2", "high", "#a", "w", "https://a.example"})
}

func TestRegisteredTextInCSV(t *testing.T) {
	var file bytes.Buffer
	err := csv.WriteRows(&file, slices.Values([]place{home}), csv.Config{})
	wantEqual(t, "written", file.String(), "At,Level,Code,Word,Site\n1/2,high,#a,w,https://a.example\n", err)
	for got, err := range csv.ReadRows[place](&file, csv.Config{}) {
		wantEqual(t, "read", got, home, err)
	}
}

func TestRegisteredTextInXML(t *testing.T) {
	// brisk writes the first by itself, and has encoding/xml write the second, which has an Optional.
	type spot struct {
		Level level `xml:",attr"`
		Word  []opinionated
	}
	wantXML(t, spot{1, []opinionated{{"w"}}}, "spot", `<spot Level="high"><Word>w</Word></spot>`)
	wantXML(t, home, "place", `<place Level="high"><At>1/2</At><Code>#a</Code><Word>w</Word><Site>https://a.example</Site></place>`)
}

func wantXML[T any](t *testing.T, v T, name, want string) {
	t.Helper()
	var file bytes.Buffer
	err := xmlstream.WriteElements(&file, "all", slices.Values([]T{v}), xmlstream.Config{})
	if err != nil || !strings.Contains(file.String(), want) {
		t.Errorf("got %s, %v; want %s", &file, err, want)
	}
	for got, err := range xmlstream.ReadElements[T](&file, "all/"+name, xmlstream.Config{}) {
		wantEqual(t, name, got, v, err)
	}
}

func TestMessagePackFromBeforeARegistration(t *testing.T) {
	old, _ := msgpack.Marshal(map[string]any{"At": map[string]int{"X": 1, "Y": 2}, "Level": 1, "Site": []byte("https://a.example")})
	var got place
	err := msgpack.Unmarshal(old, &got)
	wantEqual(t, "the old form", got, place{At: home.At, Level: home.Level, Site: home.Site}, err)

	// That form is no way around the function that parses.
	if err := msgpack.Unmarshal([]byte{7}, new(level)); err == nil {
		t.Error("the level 7 was read")
	}
}

func TestRegisteredTextIsKeptFromTheStandardPackage(t *testing.T) {
	json.UseStandard(true)
	defer json.UseStandard(false)
	wantForm(t, json.Config{}, []point{{1, 2}}, []string{"1/2"})
}

func wantPanic[T any](t *testing.T, why string) {
	t.Helper()
	defer func() {
		if text := fmt.Sprint(recover()); !strings.Contains(text, why) {
			t.Errorf("%v: got %s", reflect.TypeFor[T](), text)
		}
	}()
	brisk.RegisterText(func(T) string { return "" }, func(string) (v T, _ error) { return v, nil })
}

func TestRegisterTextRefuses(t *testing.T) {
	type inJSON int
	type inMessagePack struct{ A int }
	_, _ = json.Marshal([]inJSON{1})
	_, _ = msgpack.Marshal(inMessagePack{})
	wantPanic[inJSON](t, "before")
	wantPanic[inMessagePack](t, "before")
	wantPanic[*point](t, "before")
	wantPanic[int](t, "no concrete type")
	wantPanic[[]point](t, "no concrete type")
	wantPanic[fmt.Stringer](t, "no concrete type")
	wantPanic[time.Duration](t, "format tag")
	wantPanic[brisk.Optional[int]](t, "fixed")
}
