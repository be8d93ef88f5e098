package binarybench

import (
	std "encoding/binary"
	"io"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/encoding/binary"
)

// A header takes 12 bytes.
type header struct {
	Magic          uint16
	Version, Flags uint8
	Stream, Length uint32
}

const headerSize = 12

func (h *header) decode(b []byte) (int, error) {
	if len(b) < headerSize {
		return 0, io.ErrShortBuffer
	}
	h.Magic = std.BigEndian.Uint16(b)
	h.Version, h.Flags = b[2], b[3]
	h.Stream = std.BigEndian.Uint32(b[4:])
	h.Length = std.BigEndian.Uint32(b[8:])
	return headerSize, nil
}

func (h *header) encode(b []byte) (int, error) {
	if len(b) < headerSize {
		return 0, io.ErrShortBuffer
	}
	std.BigEndian.PutUint16(b, h.Magic)
	b[2], b[3] = h.Version, h.Flags
	std.BigEndian.PutUint32(b[4:], h.Stream)
	std.BigEndian.PutUint32(b[8:], h.Length)
	return headerSize, nil
}

// The four loops are spelled out, so that each call is direct and can be inlined as a user's would.
func codecRows() ([]measure.Row, error) {
	codec, err := binary.NewCodec[header](std.BigEndian)
	decoding := func(s specimen[header]) []measure.Trial {
		return []measure.Trial{
			s.decoding("hand", func(values []header, packed []byte) (err error) {
				for i := 0; i < len(values) && err == nil; i++ {
					_, err = values[i].decode(packed[i*headerSize:])
				}
				return err
			}),
			s.decoding("brisk", func(values []header, packed []byte) (err error) {
				for i := 0; i < len(values) && err == nil; i++ {
					_, err = codec.Decode(packed[i*headerSize:], &values[i])
				}
				return err
			}),
		}
	}
	encoding := func(s specimen[header]) []measure.Trial {
		return []measure.Trial{
			s.encoding("hand", func(values []header, packed []byte) (err error) {
				for i := 0; i < len(values) && err == nil; i++ {
					_, err = values[i].encode(packed[i*headerSize:])
				}
				return err
			}),
			s.encoding("brisk", func(values []header, packed []byte) (err error) {
				for i := 0; i < len(values) && err == nil; i++ {
					_, err = codec.Encode(packed[i*headerSize:], &values[i])
				}
				return err
			}),
		}
	}
	return []measure.Row{
		row("decode", "header", std.BigEndian, batch, decoding),
		row("encode", "header", std.BigEndian, batch, encoding),
	}, err
}
