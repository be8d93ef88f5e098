package web

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/brisk-go/brisk/internal/http/httpbody"
)

// A coding is a way to compress a body. A nil *coding stands for none.
type coding struct {
	name string
	// expand returns at most limit bytes, as httpbody.Read does.
	expand        func(compressed []byte, limit int) ([]byte, error)
	newCompressor func() compressor
}

var (
	gzipCoding = &coding{name: "gzip", expand: expandGzip, newCompressor: func() compressor { return new(gzipCompressor) }}
	zstdCoding = &coding{name: "zstd", expand: expandZstd, newCompressor: func() compressor { return new(zstdCompressor) }}
)

func codingNamed(name string) *coding {
	switch {
	case strings.EqualFold(name, "gzip"), strings.EqualFold(name, "x-gzip"):
		return gzipCoding
	case strings.EqualFold(name, "zstd"):
		return zstdCoding
	}
	return nil
}

// A gzipReader has its source beside it, so that a pooled one keeps no body alive.
type gzipReader struct {
	gzip.Reader
	source bytes.Reader
}

var gzipReaders = sync.Pool{New: func() any { return new(gzipReader) }}

func expandGzip(compressed []byte, limit int) ([]byte, error) {
	z := gzipReaders.Get().(*gzipReader)
	defer gzipReaders.Put(z)
	defer z.source.Reset(nil)
	z.source.Reset(compressed)
	if err := z.Reset(&z.source); err != nil {
		return nil, err
	}
	return httpbody.Read(z, limit)
}

// maxWindow is the most that HTTP allows zstd (RFC 9659).
const maxWindow = 8 << 20

var errWindowTooLarge = errors.New("the body's zstd window is larger than 8 MiB")

// expandZstd pools no decoders. Each has a channel, and one made in a synctest bubble is fatal outside it.
func expandZstd(compressed []byte, limit int) ([]byte, error) {
	if len(compressed) == 0 {
		return nil, io.ErrUnexpectedEOF
	}
	z, err := zstd.NewReader(bytes.NewReader(compressed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	defer z.Close()
	data, err := httpbody.Read(z, limit)
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return nil, errWindowTooLarge
	}
	return data, err
}
