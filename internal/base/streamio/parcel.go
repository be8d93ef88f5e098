package streamio

import (
	"io"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Parcel is a copy of a message, in pooled memory of about its own size. A writer may block for
// long, so a codec sends it one, and first releases whatever it has kept from larger messages.
type Parcel struct {
	buf  []byte
	size int
}

// NewParcel returns a Parcel of message.
func NewParcel(message []byte) Parcel {
	const smallest = 256
	buf := mem.NewBuffer(max(len(message), smallest))
	return Parcel{buf, copy(buf, message)}
}

// Send writes the message to w in one call, and frees p.
func (p Parcel) Send(w io.Writer) error {
	_, err := Write(w, p.buf[:p.size:p.size])
	mem.FreeBuffer(p.buf)
	return err
}
