package jsongen_test

import (
	"bytes"
	"math"
	"math/rand/v2"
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
	for _, v := range []any{nil, 1, new(1), []gentest.Point{{}}, map[int]gentest.Point{}, gentest.Point{}} {
		p := panicOf(func() {
			d := jsongen.Begin([]byte(`{"X":1}`))
			d.Enter()
			d.Next(v, 0)
		})
		if text, _ := p.(string); !strings.Contains(text, "run brisk gen again") {
			t.Errorf("%T: got %v", v, p)
		}
	}
}

func TestDecoderIsPooledOnce(t *testing.T) {
	data, v := []byte("{}"), new(gentest.Empty)
	d := jsongen.Begin(data)
	if err := jsongen.End(d, data, v, nil); err != nil {
		t.Fatal(err)
	}
	if panicOf(func() { _ = jsongen.End(d, data, v, nil) }) == nil {
		t.Error("the call has ended twice")
	}
}

// An edit that drops a result goes on writing to the buffer that was outgrown.
func TestOutgrownBufferIsNotShared(t *testing.T) {
	var e jsongen.Encoder
	old := jsongen.AppendString(&e, jsongen.BeginOutput(&e, new(string)), strings.Repeat("a", 100<<10))
	before := bytes.Clone(old)
	jsongen.AppendString(&e, old, strings.Repeat("b", 4*cap(old)))
	for size := cap(old) / 4; size < cap(old); size += cap(old) / 8 {
		if _, err := json.Marshal(strings.Repeat("c", size)); err != nil || !bytes.Equal(old, before) {
			t.Fatal("another call has used the buffer", err)
		}
	}
}

func TestCallsInAnyOrderStayInTheInput(t *testing.T) {
	const doc = `{"symbol":"}}}}]]\"\\","price":-1,"id":"7","where":{"X":1,"Y":[[[2]]]},"A":{"a":[{}]},"at":null,"B":[[[[1]]]]}`
	for seed := range *seeds * 10 {
		r := rand.New(rand.NewPCG(seed, 0))
		input := []byte(doc[:min(len(doc), r.IntN(2*len(doc)))])
		var v gentest.Flat
		d := jsongen.Begin(input)
		for range 40 {
			switch n := r.IntN(5); r.IntN(10) {
			case 0:
				d.Enter()
			case 1, 2:
				d.Next(&v, n)
			case 3:
				d.OpenQuote()
			case 4:
				d.CloseQuote()
			case 5:
				d.Pass([]int{-1, math.MinInt, math.MaxInt, len(doc) + 1, 1 << 20}[n])
			case 6:
				jsongen.DecodeString(d, &v.Symbol)
			case 7:
				jsongen.DecodeFloat(d, &v.Price)
			default:
				d.Pass(n * n)
			}
			if ahead := strings.TrimRight(d.Ahead(r.IntN(200)-20), "\x00"); !strings.Contains(doc, ahead) {
				t.Fatalf("seed %d: %q is not in the input", seed, ahead)
			}
		}
		_ = jsongen.End(d, input, new(gentest.Empty), nil)
	}
}
