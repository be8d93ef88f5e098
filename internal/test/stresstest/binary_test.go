package stresstest

import (
	"bytes"
	"io"
	"iter"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/test/heaptest"
)

// A shipment is large or small by its Body. Its map makes an encoder use scratch space.
type shipment struct {
	Body   []byte          `proto:"1"`
	Counts map[int32]int64 `proto:"2"`
}

func largeShipment() shipment {
	p := shipment{make([]byte, 6<<20), map[int32]int64{}}
	for i := range int32(100_000) {
		p.Counts[i] = 1
	}
	return p
}

// A binaryStream is the stream API of one binary format.
type binaryStream struct {
	name   string
	write  func(io.Writer, iter.Seq[shipment]) error
	read   func(io.Reader) iter.Seq2[shipment, error]
	encode func(any) ([]byte, error)
}

func streamOf[C interface{ Marshal(any) ([]byte, error) }](name string,
	write func(io.Writer, iter.Seq[shipment], C) error, read func(io.Reader, C) iter.Seq2[shipment, error],
) binaryStream {
	var config C
	return binaryStream{
		name:   name,
		write:  func(w io.Writer, values iter.Seq[shipment]) error { return write(w, values, config) },
		read:   func(r io.Reader) iter.Seq2[shipment, error] { return read(r, config) },
		encode: config.Marshal,
	}
}

var binaryStreams = []binaryStream{
	streamOf("msgpack", msgpack.WriteValues[shipment], msgpack.ReadValues[shipment]),
	streamOf("protobuf", protobuf.WriteValues[shipment], protobuf.ReadValues[shipment]),
	streamOf("gob", gobstream.WriteValues[shipment], gobstream.ReadValues[shipment]),
}

// A heapProbe stands where a stream could block, and fails the test if the heap has grown much.
type heapProbe struct {
	t      *testing.T
	before int
	checks int
}

func newHeapProbe(t *testing.T) *heapProbe {
	p := &heapProbe{t: t, before: heaptest.Live()}
	t.Cleanup(func() {
		if p.checks == 0 {
			t.Error("the stream never waited")
		}
	})
	return p
}

func (p *heapProbe) check(where string) {
	p.checks++
	if held := heaptest.Live() - p.before; held > 512<<10 {
		p.t.Errorf("it holds %d KiB %s", held>>10, where)
	}
}

func (p *heapProbe) Read([]byte) (int, error) {
	p.check("in Read")
	return 0, io.EOF
}

func (p *heapProbe) Write(b []byte) (int, error) {
	if len(b) < 1<<10 {
		p.check("in Write")
	}
	return len(b), nil
}

func TestWaitingBinaryWritersHoldLittle(t *testing.T) {
	small := shipment{Body: []byte("small")}
	for _, s := range binaryStreams {
		t.Run(s.name+" after its own large value", func(t *testing.T) {
			probe := newHeapProbe(t)
			err := s.write(probe, func(yield func(shipment) bool) {
				yield(largeShipment())
				yield(small)
				yield(largeShipment())
				probe.check("in the source")
			})
			if err != nil {
				t.Error(err)
			}
		})
		t.Run(s.name+" after another call's", func(t *testing.T) {
			probe := newHeapProbe(t)
			if _, err := s.encode(largeShipment()); err != nil {
				t.Fatal(err)
			}
			if err := s.write(probe, slices.Values([]shipment{small})); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestWaitingBinaryReadersHoldLittle(t *testing.T) {
	for _, s := range binaryStreams {
		t.Run(s.name, func(t *testing.T) {
			var file bytes.Buffer
			if err := s.write(&file, slices.Values([]shipment{largeShipment()})); err != nil {
				t.Fatal(err)
			}
			probe := newHeapProbe(t)
			for _, err := range s.read(io.MultiReader(&file, probe)) {
				if err != nil {
					t.Error(err)
				}
			}
			runtime.KeepAlive(&file)
		})
	}
}

func TestIdleBinaryDecodersHoldLittle(t *testing.T) {
	decoders := map[string]func(io.Reader) func() error{
		"msgpack": func(r io.Reader) func() error {
			d := msgpack.NewDecoder(r)
			return func() error { return d.Decode(new(shipment)) }
		},
		"protobuf": func(r io.Reader) func() error {
			d := protobuf.NewDecoder(r)
			return func() error { return d.Decode(new(shipment)) }
		},
		"gob": func(r io.Reader) func() error {
			d := gobstream.NewDecoder[shipment](r, gobstream.Config{})
			return func() error { _, err := d.Decode(); return err }
		},
	}
	for _, s := range binaryStreams {
		t.Run(s.name, func(t *testing.T) {
			var file bytes.Buffer
			if err := s.write(&file, slices.Values([]shipment{largeShipment(), {}})); err != nil {
				t.Fatal(err)
			}
			probe := newHeapProbe(t)
			decode := decoders[s.name](&file)
			for range 2 {
				if err := decode(); err != nil {
					t.Fatal(err)
				}
				probe.check("between calls")
			}
			runtime.KeepAlive(decode)
		})
	}
}

// Under -race this finds a mere read of the other goroutine's field too.
func TestBinaryDecodingLeavesOtherFieldsAlone(t *testing.T) {
	type inner struct {
		Left  string `json:",omitempty" proto:"1"`
		Right string `json:",omitempty" proto:"2"`
	}
	type outer struct {
		Left  []int32 `json:",omitempty" proto:"1"`
		Right []int32 `json:",omitempty" proto:"2"`
		Inner inner   `proto:"3"`
	}
	for name, codec := range map[string]struct {
		encode func(any) ([]byte, error)
		decode func([]byte, any) error
	}{
		"msgpack":  {msgpack.Marshal, msgpack.Unmarshal},
		"protobuf": {protobuf.Marshal, protobuf.Merge},
		"gob":      {gobstream.Marshal, gobstream.Unmarshal},
	} {
		left, leftErr := codec.encode(outer{Left: []int32{1}, Inner: inner{Left: "l"}})
		right, rightErr := codec.encode(outer{Right: []int32{2}, Inner: inner{Right: "r"}})
		if leftErr != nil || rightErr != nil {
			t.Fatal(leftErr, rightErr)
		}
		for range 500 {
			var v outer
			var both sync.WaitGroup
			both.Go(func() {
				_ = codec.decode(left[:len(left)-1], &v) // a failure must leave the others alone too
				v.Left = nil
				leftErr = codec.decode(left, &v)
			})
			both.Go(func() { rightErr = codec.decode(right, &v) })
			both.Wait()
			if leftErr != nil || rightErr != nil || len(v.Left) != 1 || len(v.Right) != 1 || v.Inner != (inner{"l", "r"}) {
				t.Fatalf("%s: got %+v, %v, %v", name, v, leftErr, rightErr)
			}
		}
	}
}
