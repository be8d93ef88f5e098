package web

import (
	"encoding/binary"
	"hash/crc32"
	"net/http"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zstd"
)

// minCompressed is the size below which a body fits in a packet anyway.
const minCompressed = 1 << 10

// unknownSize is the size of a stream.
const unknownSize = -1

// codingFor returns the coding in which to answer r with size bytes, or nil.
func (c Config) codingFor(w http.ResponseWriter, r *http.Request, size int) *coding {
	if !c.compress || w.Header()["Content-Encoding"] != nil { // middleware may have taken the job
		return nil
	}
	accepted := readAcceptEncoding(r.Header["Accept-Encoding"])
	// Some clients stop after zstd's first frame, and a stream has many.
	best, weight := gzipCoding, accepted.gzip
	if accepted.zstd > weight || accepted.zstd == weight && accepted.namesZstd && size != unknownSize {
		best, weight = zstdCoding, accepted.zstd
	}
	isSmall := size != unknownSize && size < minCompressed
	if weight <= 0 || weight < accepted.identity || isSmall && accepted.identity != 0 {
		return nil
	}
	return best
}

// codingWeights are in thousandths, or else unlisted.
type codingWeights struct {
	gzip, zstd, identity int
	namesZstd            bool
}

const unlisted = -1

// readAcceptEncoding follows RFC 9110, section 12.5.3. It passes over a malformed element.
func readAcceptEncoding(lines []string) codingWeights {
	w, others := codingWeights{gzip: unlisted, zstd: unlisted, identity: unlisted}, unlisted
	for _, line := range lines {
		for element := range strings.SplitSeq(line, ",") {
			name, params := cutToken(trimSpace(element))
			weight, ok := weightAmong(trimSpace(params))
			switch coding := codingNamed(name); {
			case !ok:
			case coding == gzipCoding:
				w.gzip = weight
			case coding == zstdCoding:
				w.zstd, w.namesZstd = weight, true
			case strings.EqualFold(name, "identity"):
				w.identity = weight
			case name == "*":
				others = weight
			}
		}
	}
	for _, weight := range [...]*int{&w.gzip, &w.zstd, &w.identity} {
		if *weight == unlisted {
			*weight = others
		}
	}
	return w
}

// compress appends the whole of a body in the coding c.
func (c *coding) compress(dst, body []byte) []byte { return c.newCompressor().add(dst, body, true) }

// A compressor compresses a body piece by piece, and each piece can be expanded as soon as it arrives.
// The tables that it needs take a megabyte, so it borrows them for one piece at a time: an idle or
// stalled client holds none.
type compressor interface {
	add(dst, piece []byte, isLast bool) []byte
}

// A gzipCompressor writes one member (RFC 1952), since browsers read no second.
type gzipCompressor struct {
	begun    bool
	checksum uint32
	size     uint32 // modulo 2**32, as gzip has it
	recent   []byte // the end of the text so far, which the next piece may refer to
}

const (
	gzipHeader  = "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff" // deflate, with no name, time or system
	recentBytes = 4 << 10
)

// A deflater writes to out, and so never fails.
type deflater struct {
	*flate.Writer
	out buffer
}

var deflaters = sync.Pool{New: func() any {
	writer, _ := flate.NewWriter(nil, flate.DefaultCompression) // the level is valid
	return &deflater{Writer: writer}
}}

func (g *gzipCompressor) add(dst, piece []byte, isLast bool) []byte {
	if !g.begun {
		dst, g.begun = append(dst, gzipHeader...), true
	}
	g.checksum = crc32.Update(g.checksum, crc32.IEEETable, piece)
	g.size += uint32(len(piece))

	d := deflaters.Get().(*deflater)
	d.out.bytes = dst
	d.ResetDict(&d.out, g.recent) // Reset would keep the dictionary of another response
	_, _ = d.Write(piece)
	if isLast {
		_ = d.Close()
	} else {
		_ = d.Flush()
	}
	dst, d.out.bytes = d.out.bytes, nil
	deflaters.Put(d)

	if isLast {
		return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(dst, g.checksum), g.size)
	}
	piece = lastBytes(piece, recentBytes)
	g.recent = append(append(g.recent[:0], lastBytes(g.recent, recentBytes-len(piece))...), piece...)
	return dst
}

func lastBytes(b []byte, n int) []byte { return b[max(len(b)-n, 0):] }

// A zstdCompressor writes each piece as a frame, since an encoder can't take over another's.
// Between two pieces it leaves an empty frame open, or a body that is cut off there would look whole.
type zstdCompressor struct{ begun bool }

const (
	emptyFrameStart = "\x28\xb5\x2f\xfd\x00\x00" // the magic number, no flags, and the smallest window
	emptyFrameEnd   = "\x01\x00\x00"             // a last block of no bytes
)

// A framer writes to out, and so never fails.
type framer struct {
	*zstd.Encoder
	out buffer
}

var framers = sync.Pool{New: func() any {
	encoder, _ := zstd.NewWriter(nil, // the options are valid
		zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(512<<10), zstd.WithLowerEncoderMem(true), zstd.WithZeroFrames(true))
	return &framer{Encoder: encoder}
}}

func (z *zstdCompressor) add(dst, piece []byte, isLast bool) []byte {
	if z.begun {
		dst = append(dst, emptyFrameEnd...)
	}
	z.begun = true
	f := framers.Get().(*framer)
	f.out.bytes = dst
	f.ResetContentSize(&f.out, int64(len(piece))) // EncodeAll would make a channel: see expandZstd
	_, _ = f.Write(piece)
	_ = f.Close()
	dst, f.out.bytes = f.out.bytes, nil
	framers.Put(f)
	if !isLast {
		dst = append(dst, emptyFrameStart...)
	}
	return dst
}
