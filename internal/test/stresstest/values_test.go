package stresstest

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/brisk-go/brisk"
)

// A message has a field for each way in which the engines allocate.
type message struct {
	Name    string              `proto:"1" xml:",attr"`
	Note    *string             `proto:"2"`
	Count   *int64              `proto:"3"`
	Blob    []byte              `proto:"4" xml:",omitempty"`
	Numbers []int64             `proto:"5"`
	Words   []string            `proto:"6"`
	Items   []item              `proto:"7"`
	Hooks   []hook              `proto:"-"`
	Refs    []*item             `proto:"8"`
	Labels  map[string]string   `proto:"9" xml:"-"`
	Index   map[string]item     `proto:"10" xml:"-"`
	ByID    map[int64]*item     `proto:"11" xml:"-"`
	Lists   map[string][]string `proto:"-" xml:"-"`
	Grid    [][]float64         `proto:"-" xml:"-"`
	Extra   any                 `proto:"12" xml:"-"`
	At      time.Time           `proto:"14"`
	Chain   *link               `proto:"15"`
	Tree    tree                `proto:"16"`
}

// An envelope adds what gob has no form for.
type envelope struct {
	Message message                `proto:"1"`
	Maybe   brisk.Optional[string] `proto:"2" xml:"-"`
}

type item struct {
	ID     int64     `proto:"1"`
	Text   string    `proto:"2"`
	Floats []float64 `proto:"3"`
	Tags   []string  `proto:"4"`
}

// A link nests deeply, so that the stack grows under the engines.
type link struct {
	Text string `proto:"1"`
	Next *link  `proto:"2"`
}

// A tree calls methods while several slices of one type are open.
type tree struct {
	Text     string  `proto:"1"`
	Hook     rawHook `proto:"-"`
	Children []tree  `proto:"2"`
}

type row struct {
	ID    int64
	Name  string
	Note  *string
	Count *int64
	Hook  hook
	Blob  []byte
	Price float64
	Maybe brisk.Optional[string]
	At    time.Time
}

type header struct {
	Kind  uint8
	Port  uint16
	ID    int64
	Ratio float64
	Key   [9]uint8
}

type packet struct {
	Headers [20]header
	Samples [300]int64
}

// A builder makes values that come back from a format as they were: no string, slice or map is
// empty and no number is zero. The same seed gives the same value.
type builder struct {
	*rand.Rand
	tag  string
	left int          // about how many more elements the value may have
	acts func() order // what the next hook does
}

func (f *format) build(seed uint64, acts func(*rand.Rand) order) any {
	b := builder{Rand: rand.New(rand.NewPCG(seed, 1)), tag: f.tag}
	b.left, b.acts = 4<<b.IntN(6), func() order { return acts(b.Rand) }
	v := reflect.New(f.typ)
	b.fill(v.Elem())
	return v.Interface()
}

// length is mostly small, and sometimes past the point where values stop sharing blocks.
func (b *builder) length(long int) int {
	if b.IntN(40) == 0 {
		return 1 + b.IntN(long)
	}
	return 1 + b.IntN(5)
}

func (b *builder) text() string {
	pieces := [...]string{"", "plain", "plain text", "é", `"`, "a\nb", "<&>", `\`, ",", "𝄞"}
	return fmt.Sprintf("t%x%s.", b.Uint32()>>b.IntN(32), strings.Repeat(pieces[b.IntN(len(pieces))], b.length(600)))
}

func (b *builder) dynamic() any {
	switch b.left--; b.IntN(4) {
	case 0:
		return b.Float64() + 0.1
	case 1:
		if b.left > 0 {
			return []any{b.dynamic(), b.text(), b.dynamic()}
		}
	case 2:
		if b.left > 0 {
			return map[string]any{"a": b.dynamic(), b.text(): true}
		}
	}
	return b.text()
}

func (b *builder) fill(v reflect.Value) {
	switch p := v.Addr().Interface().(type) {
	case *string:
		*p = b.text()
	case *[]byte:
		*p = []byte(b.text())
	case *any:
		*p = b.dynamic()
	case *time.Time:
		*p = time.Unix(b.Int64N(1<<32), b.Int64N(1e9)).UTC()
	case *brisk.Optional[string]:
		*p = brisk.Some(b.text())
	case *hook:
		*p = hook{b.acts(), b.Uint32()}
	case *rawHook:
		*p = rawHook{b.acts(), b.Uint32()}
	case **link:
		for range b.length(400) {
			*p = &link{"link", *p}
		}
	default:
		b.fillKind(v)
	}
}

func (b *builder) fillKind(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		// In a random order, or the first fields would use up the elements.
		for _, i := range b.Perm(v.NumField()) {
			if v.Type().Field(i).Tag.Get(b.tag) != "-" {
				b.fillField(v.Field(i))
			}
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		b.fill(v.Elem())
	case reflect.Slice:
		n := b.length(max(b.left, 1))
		if v.Type().Elem().Size() == 8 && v.Type().Elem().Kind() != reflect.Pointer {
			n = b.length(700)
		}
		b.left -= min(n, 20)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			b.fill(v.Index(i))
		}
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range b.length(40) {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			b.left--
			b.fill(key)
			b.fill(value)
			v.SetMapIndex(key, value)
		}
	default:
		setScalar(v, b.Uint64()>>(1+b.IntN(63))|1)
	}
}

func (b *builder) fillField(v reflect.Value) {
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Map || b.left > 0 && b.IntN(4) > 0 {
		b.fill(v)
	}
}

func setScalar(v reflect.Value, n uint64) {
	switch {
	case !v.CanSet():
	case v.CanInt():
		v.SetInt(int64(n))
	case v.CanUint():
		v.SetUint(n)
	case v.CanFloat():
		v.SetFloat(float64(n%1e9) / 16)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint(n))
	}
}

// tamper does what the owner of v may: it overwrites every scalar, appends to every slice and
// adds to every map. Each scalar gets another number, so two that share memory end up wrong.
func tamper(v reflect.Value, counter *uint64) {
	*counter++
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if !v.IsNil() {
			tamper(v.Elem(), counter)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if v.Field(i).CanInterface() {
				tamper(v.Field(i), counter)
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Type() == reflect.TypeFor[[]byte]() {
			scribble(v.Bytes(), byte(*counter))
			return
		}
		for i := range v.Len() {
			tamper(v.Index(i), counter)
		}
		if v.Kind() == reflect.Slice {
			spare := v.Slice(v.Len(), v.Cap())
			for i := range spare.Len() {
				spare.Index(i).Set(v.Slice(0, v.Cap()).Index(0))
			}
		}
	case reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		for _, key := range keys {
			tamper(v.MapIndex(key), counter)
		}
		if key := reflect.New(v.Type().Key()).Elem(); !v.IsNil() {
			setScalar(key, *counter)
			v.SetMapIndex(key, reflect.Zero(v.Type().Elem()))
		}
	default:
		setScalar(v, *counter)
	}
}

// scribble overwrites b and its spare capacity.
func scribble(b []byte, with byte) {
	b = b[:cap(b)]
	for i := range b {
		b[i] = with
	}
}
