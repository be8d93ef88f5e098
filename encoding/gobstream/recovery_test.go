package gobstream_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/gobstream"
)

type (
	// A ring is a recursive type, which doesn't fit a brokenRing.
	ring struct {
		Next *ringPart
		N    string
	}
	ringPart struct {
		Next *ring
		M    int
	}
	brokenRing struct {
		Next *brokenRing
		N, M int
	}
)

func encodeAll(t *testing.T, e *gob.Encoder, values ...any) {
	t.Helper()
	for _, v := range values {
		if err := e.Encode(v); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAMismatchDoesNotCostTheSchema(t *testing.T) {
	for _, mismatch := range []any{1, ring{N: "n"}, ringPart{Next: &ring{}}} {
		cost := func(types int) float64 {
			var stream bytes.Buffer
			e := gob.NewEncoder(&stream)
			for i := range types {
				field := reflect.StructField{Name: fmt.Sprint("F", i), Type: reflect.TypeFor[int]()}
				encodeAll(t, e, reflect.New(reflect.StructOf([]reflect.StructField{field})).Interface(), mismatch)
			}
			encodeAll(t, e, brokenRing{N: 7})
			return testing.AllocsPerRun(1, func() {
				var last brokenRing
				good := 0
				for v, err := range gobstream.ReadValues[brokenRing](bytes.NewReader(stream.Bytes()), gobstream.Config{}) {
					if err == nil {
						last = v
						good++
					}
				}
				if good != 1 || last.N != 7 {
					t.Errorf("%T: %d messages fit, the last being %+v", mismatch, good, last)
				}
			})
		}
		if few, many := cost(20), cost(200); many > 12*few {
			t.Errorf("%T: ten times the input takes %.0f times the allocations", mismatch, many/few)
		}
	}
}

// Each message must fare as it does alone, whichever errors have come before it.
func TestStreamsRecoverFromAnyMismatch(t *testing.T) {
	type (
		known    struct{ List []ringPart }
		stranger struct{ Values map[string][]int }
		target   struct {
			Next *brokenRing
			N, M int
			A, B any
		}
		sent struct {
			M    uint8
			A, B any
		}
		fitting struct{ A, B any }
	)
	gob.Register(known{})
	gob.Register(stranger{})
	messages := []any{
		1, ring{}, ringPart{Next: &ring{}}, brokenRing{N: 1, Next: &brokenRing{M: 2}}, known{},
		sent{A: known{}, B: stranger{}}, fitting{A: known{[]ringPart{{M: 3}}}}, fitting{B: stranger{map[string][]int{"k": {4}}}},
	}
	for seed := range seeds() {
		random := rand.New(rand.NewPCG(seed, 0))
		var stream bytes.Buffer
		e, d := gob.NewEncoder(&stream), gobstream.NewDecoder[target](&stream, gobstream.Config{})
		for range 12 {
			message := pick(random, messages...)
			encodeAll(t, e, message)
			got, err := d.Decode()
			var want target
			alone, _ := plainMarshal(message)
			wantErr := plainUnmarshal(alone, &want)
			if (err == nil) != (wantErr == nil) || err == nil && !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, %+v: got %+v, %v; want %+v, %v", seed, message, got, err, want, wantErr)
			}
		}
	}
}

// A refusal fails to encode itself, unless it is zero.
type refusal int

func (refusal) GobEncode() ([]byte, error) { return nil, io.ErrClosedPipe }

func TestStreamsGoOnAfterLargeAndFailedValues(t *testing.T) {
	type (
		first   struct{ N int }
		second  struct{ Firsts []first }
		message struct {
			Text    string
			Held    any
			Refusal refusal
		}
	)
	gob.Register(first{})
	gob.Register(second{})
	for seed := range seeds() / 10 {
		random := rand.New(rand.NewPCG(seed, 0))
		var stream bytes.Buffer
		e := gobstream.NewEncoder[message](&stream, gobstream.Config{})
		d := gob.NewDecoder(&stream)
		for range 10 {
			want := message{
				Text:    strings.Repeat("x", pick(random, 1, 100<<10)),
				Held:    pick[any](random, nil, first{1}, second{[]first{{2}}}),
				Refusal: pick[refusal](random, 0, 0, 1),
			}
			if random.IntN(3) == 0 {
				runtime.GC()
			}
			err := e.Encode(want)
			if want.Refusal != 0 && errors.Is(err, io.ErrClosedPipe) && stream.Len() == 0 {
				continue
			}
			var got struct {
				Text string
				Held any
			}
			err = errors.Join(err, d.Decode(&got))
			if err != nil || got.Text != want.Text || !reflect.DeepEqual(got.Held, want.Held) {
				t.Fatalf("seed %d: got %v, %v; want %v", seed, got.Held, err, want.Held)
			}
		}
	}
}
