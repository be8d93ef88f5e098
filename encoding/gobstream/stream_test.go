package gobstream_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

func readAll[T any](r io.Reader, c gobstream.Config) (all []T, errs error) {
	for v, err := range gobstream.ReadValues[T](r, c) {
		if errs = errors.Join(errs, err); err == nil {
			all = append(all, v)
		}
	}
	return all, errs
}

func TestStreamsWorkWithPlainGob(t *testing.T) {
	type unregistered struct{ P point }
	for seed := range seeds() / 10 {
		r := rand.New(rand.NewPCG(seed, 5))
		var ours, plain bytes.Buffer
		var want []event
		encoder, plainEncoder := gobstream.NewEncoder[*event](&ours, gobstream.Config{}), gob.NewEncoder(&plain)
		for range 10 {
			if r.IntN(4) == 0 { // neither this nor a failure may upset the stream
				_ = encoder.SendSchema(pick[any](r, point{}, &box{}, stamp{}, struct{ P struct{ a int } }{}))
			}
			if bad := pick(r, nil, &event{Payload: unregistered{}}, &event{Payload: &box{stamp{-1}}}); r.IntN(4) == 0 && encoder.Encode(bad) == nil {
				t.Fatalf("%v is accepted", bad)
			}
			e := randomEvent(r, 2)
			if err := errors.Join(encoder.Encode(&e), plainEncoder.Encode(e)); err != nil {
				t.Fatal(err)
			}
			want = append(want, e)
		}
		for _, stream := range [][]byte{ours.Bytes(), plain.Bytes()} {
			if got, err := readAll[event](iotest.OneByteReader(bytes.NewReader(stream)), gobstream.Config{}); err != nil || !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: %v\n got %+v\nwant %+v", seed, err, got, want)
			}
		}
		for i, decoder := 0, gob.NewDecoder(&ours); i < len(want); i++ {
			var got event
			if err := decoder.Decode(&got); err != nil || !reflect.DeepEqual(got, want[i]) {
				t.Fatalf("seed %d, plain: %v\n got %+v\nwant %+v", seed, err, got, want[i])
			}
		}
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestSchemaGoesAhead(t *testing.T) {
	var writes []string
	e := gobstream.NewEncoder[box](writerFunc(func(p []byte) (int, error) { writes = append(writes, string(p)); return len(p), nil }), gobstream.Config{})
	err := errors.Join(e.SendSchema(point{}), e.SendSchema(), e.Encode(box{point{1, 2}}), e.Encode(box{point{1, 2}}))
	if err != nil || len(writes) != 3 || writes[1] != writes[2] {
		t.Fatalf("wrote %q, %v", writes, err)
	}
	if _, err := gobstream.NewDecoder[box](bytes.NewBufferString(writes[0]), gobstream.Config{}).Decode(); err != io.EOF {
		t.Errorf("a schema alone: %v", err)
	}
}

func TestGoesOnAfterAMisfit(t *testing.T) {
	var stream bytes.Buffer
	e := gobstream.NewEncoder[int](&stream, gobstream.Config{})
	_ = errors.Join(e.Encode(1), e.Encode(300), e.Encode(3))
	got, err := readAll[int8](&stream, gobstream.Config{})
	if placed, ok := errors.AsType[*gobstream.DecodeError](err); !ok || placed.Offset != 4 || !reflect.DeepEqual(got, []int8{1, 3}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestBrokenConnections(t *testing.T) {
	broken, calls := errors.New("broken"), 0
	e := gobstream.NewEncoder[point](writerFunc(func([]byte) (int, error) { calls++; return 0, broken }), gobstream.Config{})
	if e.Encode(point{}) != broken || e.Encode(point{1, 2}) != broken || e.SendSchema() != broken || calls != 1 {
		t.Errorf("the writer's error is lost, after %d calls", calls)
	}
	data, _ := gobstream.Marshal(point{1, 2})
	for n := range len(data) {
		d := gobstream.NewDecoder[point](io.MultiReader(bytes.NewReader(data[:n]), iotest.ErrReader(broken)), gobstream.Config{})
		if _, err := d.Decode(); err != broken {
			t.Errorf("broken after %d bytes: %v", n, err)
		}
		_, err := gobstream.NewDecoder[point](bytes.NewReader(data[:n]), gobstream.Config{}).Decode()
		if betweenFrames := n == 0 || n == 1+int(data[0]); betweenFrames != (err == io.EOF) || !betweenFrames && !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("cut after %d bytes: %v", n, err)
		}
	}
}

func TestMemoryIsFlat(t *testing.T) {
	var connection bytes.Buffer
	e, d := gobstream.NewEncoder[event](&connection, gobstream.Config{}), gobstream.NewDecoder[event](&connection, gobstream.Config{})
	liveAfter := func(n uint64) int {
		for range n {
			if err := e.Encode(golden); err != nil {
				t.Fatal(err)
			}
			if _, err := d.Decode(); err != nil {
				t.Fatal(err)
			}
		}
		return heaptest.Live()
	}
	if small, large, _ := liveAfter(seeds()), liveAfter(10*seeds()), liveAfter(1); large-small > 30<<10 {
		t.Errorf("%d bytes are live, and %d at ten times the size", small, large)
	}
}

func TestOversizedFrameIsNotAwaited(t *testing.T) {
	length := bytes.NewBufferString("\xfb\x02\x00\x00\x00\x00") // 8 GiB
	_, err := gobstream.NewDecoder[point](io.MultiReader(length, iotest.ErrReader(errors.New("read on"))), gobstream.Config{}).Decode()
	if e, ok := errors.AsType[*gobstream.DecodeError](err); !ok || e.Reason != "a frame's length is out of range" {
		t.Errorf("got %v", err)
	}
}

// A call and its argument lead to each other. The reader's call doesn't fit the writer's.
type (
	call struct {
		Arg  *argument
		Line int
	}
	argument struct{ Call *call }
	newCall  struct {
		Arg  *newArgument
		Line string
	}
	newArgument struct{ Call *newCall }
)

func TestAMisfitLeavesNothingBehind(t *testing.T) {
	gob.RegisterName("call 1", call{})
	gob.RegisterName("call 2", newCall{})
	gob.RegisterName("argument 1", argument{})
	gob.RegisterName("argument 2", newArgument{})
	var ours, plain bytes.Buffer
	encoder, plainEncoder := gobstream.NewEncoder[box](&ours, gobstream.Config{}), gob.NewEncoder(&plain)
	for _, v := range []any{point{1, 2}, call{Line: 1}, argument{&call{Line: 2}}, []any{call{}, stamp{}}, point{3, 4}, stamp{5}} {
		if err := errors.Join(encoder.Encode(box{v}), plainEncoder.Encode(box{v})); err != nil {
			t.Fatal(err)
		}
	}
	for _, stream := range []string{ours.String(), plain.String()} {
		stream = strings.NewReplacer("call 1", "call 2", "argument 1", "argument 2").Replace(stream)
		got, err := readAll[box](strings.NewReader(stream), gobstream.Config{})
		if want := []box{{point{1, 2}}, {point{3, 4}}, {stamp{5}}}; !reflect.DeepEqual(got, want) || strings.Count(fmt.Sprint(err), "doesn't fit") != 3 {
			t.Errorf("got %v, %v", got, err)
		}
	}
}
