package briskgrpc

import (
	"bytes"
	"errors"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

type note struct {
	Text string `proto:"1"`
	Data []byte `proto:"2"`
}

var codecAtStart = encoding.GetCodecV2("proto")

func TestImportChangesNothing(t *testing.T) {
	if _, ours := codecAtStart.(Codec); ours || codecAtStart == nil {
		t.Errorf("the default codec is a %T", codecAtStart)
	}
}

// Messages of every class are in flight at once, and arrive in frames that are then overwritten.
func TestBuffersAreNotShared(t *testing.T) {
	var sent []note
	var wire []mem.BufferSlice
	for class := range maxClass + 1 {
		for size := max(1<<class-8, 1); size <= 1<<class; size += 1 + class/18*7 {
			n := note{strings.Repeat("t", size%3), bytes.Repeat([]byte{byte(len(sent))}, size)}
			data, err := Codec{}.Marshal(&n)
			if err != nil {
				t.Fatal(err)
			}
			sent, wire = append(sent, n), append(wire, data)
		}
	}
	got := make([]note, len(sent))
	for i, data := range wire {
		whole := data.Materialize()
		data.Free()
		var frames mem.BufferSlice
		for frame := range slices.Chunk(whole, 16<<10) {
			frames = append(frames, mem.SliceBuffer(frame))
		}
		if err := (Codec{}).Unmarshal(frames, &got[i]); err != nil {
			t.Fatal(err)
		}
		clear(whole)
	}
	for i := range sent {
		if !reflect.DeepEqual(got[i], sent[i]) {
			t.Errorf("the message with %d bytes has changed", len(sent[i].Data))
		}
	}
}

type countingPool struct {
	mem.NopBufferPool
	puts int
}

func (p *countingPool) Put(*[]byte) { p.puts++ }

func TestUnmarshalKeepsNoReference(t *testing.T) {
	valid, _ := protobuf.Marshal(note{Data: make([]byte, 4000)})
	for _, input := range [][]byte{valid, valid[:3000]} {
		var pool countingPool
		data := mem.BufferSlice{mem.Copy(input, &pool)}
		err := Codec{}.Unmarshal(data, new(note))
		early := pool.puts
		data.Free()
		if (err == nil) != (len(input) == len(valid)) || early != 0 || pool.puts != 1 {
			t.Errorf("%d bytes: error %v, freed %d times by the codec and %d in all", len(input), err, early, pool.puts)
		}
	}
}

func TestMarshalReusesBuffers(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector makes pools forget")
	}
	n := &note{Data: make([]byte, 100_000)}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	allocs := testing.AllocsPerRun(200, func() {
		data, _ := Codec{}.Marshal(n)
		data.Free()
	})
	runtime.ReadMemStats(&after)
	if size := (after.TotalAlloc - before.TotalAlloc) / 200; allocs > 1 || size > 20_000 {
		t.Errorf("%v allocations and %d bytes a call, want only the BufferSlice", allocs, size)
	}
}

func TestConfig(t *testing.T) {
	codec := Codec{Config: protobuf.Config{}.WithLimits(brisk.Limits{MaxBytes: 2})}
	err := codec.Unmarshal(mem.BufferSlice{mem.SliceBuffer("\n\x01a")}, new(note))
	if _, ok := errors.AsType[*brisk.LimitError](err); !ok {
		t.Errorf("got %v, want a LimitError", err)
	}
}

func TestFieldsBesideAGeneratedMessage(t *testing.T) {
	type traced struct {
		*wrapperspb.StringValue
		Trace string `proto:"2"`
	}
	type annotated struct {
		*wrapperspb.StringValue
		Local string `proto:"-"`
		_     int
	}
	lossy := &traced{wrapperspb.String("a"), "b"}
	for _, v := range []any{lossy, struct{ *traced }{lossy}} {
		_, err := Codec{}.Marshal(v)
		if err == nil || !strings.Contains(err.Error(), "Trace") || (Codec{}).Unmarshal(nil, v) == nil {
			t.Errorf("%T: got %v, and want errors that name the field", v, err)
		}
	}
	data, err := Codec{}.Marshal(&annotated{StringValue: wrapperspb.String("a"), Local: "b"})
	if err != nil || string(data.Materialize()) != "\n\x01a" {
		t.Errorf("got %q, %v", data.Materialize(), err)
	}
}
