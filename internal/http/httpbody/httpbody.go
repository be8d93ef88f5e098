// Package httpbody reads a request's body into a pooled buffer, for web and the adapters in contrib.
package httpbody

import (
	"io"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/mem"
)

const firstBuffer = 4 << 10

// Read returns all of r, in a buffer for Free. If r has more than limit bytes, the error is a
// [*brisk.LimitError]. The buffer grows only once it is full, so a client has to send what it makes us hold.
//
// After an error the buffer is left to the collector: a reader that has timed out may still be writing to it.
func Read(r io.Reader, limit int) ([]byte, error) {
	data := mem.NewBuffer(firstBuffer)[:0]
	for len(data) < limit {
		if len(data) == cap(data) {
			full := data
			data = append(mem.NewBuffer(len(full) + min(len(full), limit-len(full)))[:0], full...)
			Free(full)
		}
		n, err := r.Read(data[len(data):min(cap(data), limit)])
		data = data[:len(data)+n]
		if err == io.EOF {
			return data, nil
		} else if err != nil {
			return nil, err
		}
	}
	switch _, err := io.ReadFull(r, make([]byte, 1)); err {
	case nil:
		return nil, TooLong(limit)
	case io.EOF:
		return data, nil
	default:
		return nil, err
	}
}

// TooLong returns the error for a body of more than limit bytes.
func TooLong(limit int) error { return &brisk.LimitError{Limit: "MaxBytes", Max: limit} }

// Free takes back a result of Read.
func Free(data []byte) { mem.FreeBuffer(data[:cap(data)]) }
