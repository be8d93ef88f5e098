package jsongen_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/json/gentest"
	"github.com/brisk-go/brisk/jsongen"
)

func panicOf(f func()) (p any) {
	defer func() { p = recover() }()
	f()
	return nil
}

func TestMisfitsAreRefused(t *testing.T) {
	type far struct {
		_ [1 << 20]byte
		N int
	}
	for _, v := range []any{nil, 1, new(1), []gentest.Point{{}}, map[int]gentest.Point{}, gentest.Point{}, (*far)(nil)} {
		decoding := panicOf(func() {
			_ = jsongen.Unmarshal([]byte("{}"), new(gentest.Point), func(d *jsongen.Decoder, _ *gentest.Point) bool {
				d.Field(v, 0)
				return true
			})
		})
		encoding := panicOf(func() { new(jsongen.Encoder).Field([]byte("{"), v, 0, jsongen.Depth{}) })
		for _, p := range []any{decoding, encoding} {
			if text, _ := p.(string); !strings.Contains(text, "run brisk gen again") {
				t.Errorf("%T: got %v", v, p)
			}
		}
	}
}

func TestDecoderIsPooledOnce(t *testing.T) {
	d, null := jsongen.BeginFlat([]byte("{}")), (*gentest.Empty)(nil)
	d.Open()
	d.Next(null, 0)
	if keep, err := d.EndFlat(null); !keep || err != nil {
		t.Fatal(keep, err)
	}
	if panicOf(func() { _, _ = d.EndFlat(null) }) == nil {
		t.Error("the call has ended twice")
	}
}

// An edit that drops a result goes on writing to the buffer that was outgrown.
func TestOutgrownBufferIsNotShared(t *testing.T) {
	var e jsongen.Encoder
	old := jsongen.AppendString(&e, e.Start(), strings.Repeat("a", 100<<10))
	before := bytes.Clone(old)
	jsongen.AppendString(&e, old, strings.Repeat("b", 4*cap(old)))
	for size := cap(old) / 4; size < cap(old); size += cap(old) / 8 {
		if _, err := json.Marshal(strings.Repeat("c", size)); err != nil || !bytes.Equal(old, before) {
			t.Fatal("another call has used the buffer", err)
		}
	}
}

func TestCallsInAnyOrderStayInTheInput(t *testing.T) {
	type target struct {
		S string
		N int16
		L []gentest.Point
		A any
		T gentest.Tree
	}
	const doc = `{"S":"}}}}]]\"\\","N":-1,"L":[{"X":1},{"Y":[[[2]]]}],"A":{"a":[{}]},"T":{"left":{"left":{}}},"B":[[[[1]]]]}`
	for seed := range *seeds * 10 {
		r, calls := rand.New(rand.NewPCG(seed, 0)), 0
		var decode func(d *jsongen.Decoder, v *target) bool
		decode = func(d *jsongen.Decoder, v *target) bool {
			for ; calls < 40 && r.IntN(20) > 0; calls++ {
				switch n := r.IntN(5); r.IntN(10) {
				case 0:
					d.Open()
				case 1, 2:
					d.Next(v, n)
				case 3:
					d.Field(v, n)
				case 4:
					d.Close(n)
				case 5:
					d.Pass([]int{-1, math.MinInt, math.MaxInt, len(doc) + 1, 1 << 20}[n])
				case 6:
					jsongen.DecodeString(d, &v.S)
				case 7:
					jsongen.DecodeSlice(d, new([]target), decode)
				default:
					d.Pass(n * n)
				}
				if ahead := strings.TrimRight(d.Ahead(r.IntN(200)-20), "\x00"); !strings.Contains(doc, ahead) {
					t.Fatalf("seed %d: %q is not in the input", seed, ahead)
				}
			}
			return r.IntN(2) == 0
		}
		input := doc[:min(len(doc), r.IntN(2*len(doc)))]
		p := panicOf(func() {
			if seed%2 == 0 {
				_ = jsongen.Unmarshal([]byte(input), new(target), decode)
			} else if d := jsongen.BeginFlat([]byte(input)); d != nil {
				decode(d, new(target))
				_, _ = d.EndFlat((*target)(nil))
			}
		})
		if err, ok := p.(runtime.Error); ok && strings.Contains(err.Error(), "memory address") {
			t.Fatalf("seed %d: %v", seed, p)
		}
	}
}
