package stresstest

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

// An order is what user code does when a codec calls it.
type order uint8

const (
	idle order = iota
	growStack
	yield
	reenter
	// The failures happen in decoding, unless inEncoding is added.
	fail
	panics
	exit
	inEncoding order = 8
)

func alwaysIdle(*rand.Rand) order { return idle }

func harmless(r *rand.Rand) order {
	if r.IntN(6) > 0 {
		return idle
	}
	return order(r.IntN(int(fail)))
}

func failure(r *rand.Rand) order { return fail + order(r.IntN(int(exit-fail)+1)) }

func (o order) carryOut(seed uint32) error {
	switch o {
	case growStack:
		atDepth(int(seed%200), func() {})
	case yield:
		runtime.Gosched()
	case reenter:
		f := &formats[seed%uint32(len(formats))]
		v := f.build(uint64(seed), alwaysIdle)
		if _, err := f.roundTrip(v, pipe{}); err != nil {
			return fmt.Errorf("calling back into %s: %w", f.name, err)
		}
	case fail:
		return errPlanned
	case panics:
		panic(errPlanned)
	case exit:
		runtime.Goexit()
	}
	return nil
}

// atDepth calls f below that many frames of about 300 bytes.
//
//go:noinline
func atDepth(frames int, f func()) byte {
	var frame [256]byte
	if frames == 0 {
		f()
		return 0
	}
	frame[byte(frames)] = atDepth(frames-1, f)
	return frame[byte(frames/2)]
}

// A hook carries its order on the wire, so that a decoder's new one knows it too.
type hook struct {
	Order order
	Seed  uint32
}

func (h hook) MarshalText() ([]byte, error) {
	text := fmt.Appendf(nil, "h%d.%d", h.Order, h.Seed)
	if h.Order >= fail && h.Order < inEncoding {
		return text, nil
	}
	return text, (h.Order &^ inEncoding).carryOut(h.Seed)
}

func (h *hook) UnmarshalText(text []byte) error {
	before := bytes.Clone(text)
	if _, err := fmt.Sscanf(string(text), "h%d.%d", &h.Order, &h.Seed); err != nil {
		return err
	}
	if err := h.Order.carryOut(h.Seed); err != nil {
		return err
	}
	if !bytes.Equal(text, before) {
		return errors.New("a method's input changed while it ran")
	}
	return nil
}

func (h hook) GobEncode() ([]byte, error)   { return h.MarshalText() }
func (h *hook) GobDecode(data []byte) error { return h.UnmarshalText(data) }

// A rawHook is a hook with each format's own methods, which call brisk in turn.
type rawHook hook

func (h rawHook) MarshalJSON() ([]byte, error)        { return json.Marshal(hook(h)) }
func (h *rawHook) UnmarshalJSON(data []byte) error    { return json.Unmarshal(data, (*hook)(h)) }
func (h rawHook) MarshalMsgpack() ([]byte, error)     { return msgpack.Marshal(hook(h)) }
func (h *rawHook) UnmarshalMsgpack(data []byte) error { return msgpack.Unmarshal(data, (*hook)(h)) }
func (h rawHook) GobEncode() ([]byte, error)          { return hook(h).GobEncode() }
func (h *rawHook) GobDecode(data []byte) error        { return (*hook)(h).GobDecode(data) }

// With MarshalXML too, the whole message would be written by encoding/xml.
func (h rawHook) MarshalText() ([]byte, error) { return hook(h).MarshalText() }

func (h *rawHook) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	return d.DecodeElement((*hook)(h), &start)
}
