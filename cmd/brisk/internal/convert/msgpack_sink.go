package convert

import (
	"encoding/binary"
	"io"
	"math"
	"unsafe"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

// A msgpackSink spools each value with the widest headers, which it fills in as their counts
// become known. It then copies the value out with the shortest.
type msgpackSink struct {
	out   io.Writer
	store *spool
	round bool
	open  []container
	wire  wireReader
	room  [msgpackwire.Room]byte // for one Put, which writes no more
}

// A container is an open array or map.
type container struct {
	countAt int64
	begun   uint64 // keys and values
}

func (s *msgpackSink) at() unsafe.Pointer { return unsafe.Pointer(&s.room) }

// upTo returns what a Put at s.at() wrote.
func (s *msgpackSink) upTo(end unsafe.Pointer) []byte { return s.room[:mem.Distance(s.at(), end)] }

func (s *msgpackSink) write(t *tokens.Token) error {
	if len(s.open) > 0 && !t.Kind.Ends() {
		s.open[len(s.open)-1].begun++
	}
	var end unsafe.Pointer
	switch t.Kind {
	case tokens.Null:
		end = mem.Put(s.at(), msgpackwire.NilByte)
	case tokens.Bool:
		end = msgpackwire.PutBool(s.at(), t.Text == "true")
	case tokens.Number:
		var err error
		if end, err = putNumber(s.at(), t.Text, s.round); err != nil {
			return err
		}
	case tokens.String:
		s.store.buf = msgpackwire.AppendPayload(s.store.buf, msgpackwire.Str8, 0, mem.AsBytes(t.Text))
	case tokens.Verbatim:
		s.store.buf = append(s.store.buf, t.Text...)
	case tokens.BeginArray, tokens.BeginObject:
		fix := byte(msgpackwire.FixArray)
		if t.Kind == tokens.BeginObject {
			fix = msgpackwire.FixMap
		}
		s.open = append(s.open, container{countAt: s.store.size() + 1})
		end = msgpackwire.PutCount(s.at(), fix, math.MaxInt32)
	default:
		if err := s.close(t.Kind); err != nil {
			return err
		}
	}
	if end != nil {
		s.store.buf = append(s.store.buf, s.upTo(end)...)
	}
	if len(s.open) == 0 {
		return s.copyOut()
	}
	return s.store.spill()
}

func (s *msgpackSink) close(k tokens.Kind) error {
	c := s.open[len(s.open)-1]
	if s.open = s.open[:len(s.open)-1]; k == tokens.EndObject {
		c.begun /= 2
	}
	if c.begun > msgpackwire.MaxLength {
		return refusef("MessagePack can't hold %d elements in one array or map", c.begun)
	}
	return s.store.patch(c.countAt, binary.BigEndian.AppendUint32(s.room[:0], uint32(c.begun)))
}

func (s *msgpackSink) copyOut() error {
	s.wire.reset(s.store.reader())
	for {
		t, err := s.wire.next()
		if err == io.EOF {
			s.store.reset()
			return nil
		} else if err != nil {
			return err
		}
		raw := s.wire.raw()
		if t.Kind == msgpackwire.Array && t.Bits <= math.MaxUint16 {
			raw = s.upTo(msgpackwire.PutCount(s.at(), msgpackwire.FixArray, int(t.Bits)))
		} else if t.Kind == msgpackwire.Map && t.Bits <= math.MaxUint16 {
			raw = s.upTo(msgpackwire.PutCount(s.at(), msgpackwire.FixMap, int(t.Bits)))
		}
		if _, err := s.out.Write(raw); err != nil {
			return err
		}
	}
}

func (s *msgpackSink) finish() error { return nil }
