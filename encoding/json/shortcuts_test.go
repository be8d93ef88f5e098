package json_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

// These tests aim at the edges of the encoder's short cuts, which random types seldom reach.

// marshalsAlike compares what the two libraries make of v.
func marshalsAlike(c *checker, v any) {
	c.agree(func(lib library, r *report) {
		out, err := lib.Marshal(v)
		r.error("Marshal", err)
		r.bytes("Marshal", out)
	}, "type", reflect.TypeOf(v))
}

// Each string ends at or near a page that can't be read, and what follows it could complete a character.
func TestMarshalAccentedStrings(t *testing.T) {
	room := guardtest.Bytes(t, 4096)
	good := []string{"a", "text", "a longer piece of text", "é", "\u0080", "\u07ff", "Ж"}
	odd := []string{"\xc2", "\xdf", "\x80", "\xbf", "\xc0\x80", "\xc1\xbf", "\xe0\x80", "€", `"`, "<", "\n"}
	forSeeds(t, 20_000, func(c *checker, g *jsontest.Gen) {
		var text []byte
		for range g.IntN(20) {
			text = append(text, jsontest.Pick(g, good...)...)
		}
		if at := jsontest.Pick(g, g.IntN(len(text)+1), len(text)); g.OneIn(2) {
			text = []byte(string(text[:at]) + jsontest.Pick(g, odd...) + string(text[at:]))
		}
		length := len(text)
		text = append(text, strings.Repeat("\xa9", g.IntN(64))...)
		place := room[len(room)-len(text):]
		copy(place, text)
		s := unsafe.String(unsafe.SliceData(place), length)
		marshalsAlike(c, []any{&s, s, map[string]int{s: 1}})
	})
}

type (
	stamp struct {
		Before int
		time.Time
	}
	stampOfStamp   struct{ stamp }
	stampByValue   struct{ time.Time }
	stampByPointer struct{ time.Time }
	stampOf[T any] struct{ time.Time }
	stampAgain     stampByValue
	stampInline    struct{ time.Time }
)

func (stampByValue) MarshalJSON() ([]byte, error)    { return []byte("1"), nil }
func (*stampByPointer) MarshalJSON() ([]byte, error) { return []byte("2"), nil }
func (stampOf[T]) MarshalJSON() ([]byte, error)      { return []byte("3"), nil }
func (s stampInline) MarshalJSON() ([]byte, error)   { return s.Add(time.Hour).MarshalJSON() }

func TestMarshalEmbeddedTime(t *testing.T) {
	c := newChecker(t)
	for _, year := range []int{2031, 10_000} {
		at := time.Date(year, 5, 6, 7, 8, 9, 10, time.FixedZone("", 3600))
		for _, v := range []any{
			stamp{1, at}, stampOfStamp{stamp{1, at}}, stampByValue{at}, stampByPointer{at},
			stampOf[int]{at}, stampAgain{at}, stampInline{at}, struct{ time.Time }{at},
		} {
			pointer := reflect.New(reflect.TypeOf(v))
			pointer.Elem().Set(reflect.ValueOf(v))
			marshalsAlike(c, v)
			marshalsAlike(c, pointer.Interface())
		}
	}
}

// A vandal empties the map that it lies in, and has the collector reuse what that held.
type vandal struct {
	text *string
	home *map[string]vandal
}

func (v vandal) MarshalText() ([]byte, error) {
	clear(*v.home)
	runtime.GC()
	for range 100 {
		litter = new(strings.Repeat("#", 20))
	}
	return []byte(*v.text), nil
}

var litter *string

func TestMarshalMapThatMethodsEmpty(t *testing.T) {
	m := map[string]vandal{}
	for _, letter := range []string{"a", "b", "c"} {
		m[strings.Repeat(letter, 20)] = vandal{new(strings.Repeat(letter, 20)), &m}
	}
	want := strings.NewReplacer("a", strings.Repeat("a", 20), "b", strings.Repeat("b", 20), "c", strings.Repeat("c", 20)).
		Replace(`{"a":"a","b":"b","c":"c"}`)
	if got, err := ours.Marshal(m); err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

// A flat struct is written on the stack until one of its values is too large for that, so each round has a new type.
func TestMarshalSmallStructs(t *testing.T) {
	kinds := []reflect.Type{
		reflect.TypeFor[string](), reflect.TypeFor[string](), reflect.TypeFor[int64](), reflect.TypeFor[uint8](),
		reflect.TypeFor[float64](), reflect.TypeFor[float32](), reflect.TypeFor[bool](), reflect.TypeFor[*struct{}](),
	}
	forSeeds(t, 1000, func(c *checker, g *jsontest.Gen) {
		fields := make([]reflect.StructField, 1+g.IntN(7))
		for i := range fields {
			tag := fmt.Sprintf(`json:"%d%s%s"`, i, strings.Repeat("n", g.IntN(1+g.IntN(50))), jsontest.Pick(g, "", "", ",omitempty", ",string"))
			fields[i] = reflect.StructField{Name: fmt.Sprint("F", i), Type: jsontest.Pick(g, kinds...), Tag: reflect.StructTag(tag)}
		}
		typ := reflect.StructOf(fields)
		for length := 0; length < 400; length += g.IntN(40) {
			v := g.Value(typ)
			for _, field := range v.Fields() {
				if field.Kind() == reflect.String && !g.OneIn(3) {
					field.SetString(strings.Repeat("s", g.IntN(1+length)) + jsontest.Pick(g, "", "", "é", "\n"))
				}
			}
			marshalsAlike(c, jsontest.Pick(g, v, v.Addr()).Interface())
		}
	})
}
