package convert

import (
	"bufio"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

const gzipMagic = "\x1f\x8b"

// uncompressed returns what in holds if it is gzip, and otherwise in.
func uncompressed(in *bufio.Reader) (*bufio.Reader, error) {
	if start, _ := in.Peek(2); string(start) != gzipMagic {
		return in, nil
	}
	z, err := gzip.NewReader(in)
	if err != nil {
		return nil, explainGzip(err)
	}
	return bufio.NewReaderSize(&tokens.StickyReader{Src: gzipReader{z}}, in.Size()), nil
}

type gzipReader struct{ *gzip.Reader }

func (z gzipReader) Read(p []byte) (int, error) {
	n, err := z.Reader.Read(p)
	return n, explainGzip(err)
}

// explainGzip makes a fault of the compressed data one of the input. Any other error stays.
func explainGzip(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	switch {
	case err == io.ErrUnexpectedEOF:
		return &tokens.Error{Reason: "the input is gzip that is cut short"}
	case corrupt, err == gzip.ErrChecksum, err == gzip.ErrHeader:
		return &tokens.Error{Reason: "the input is gzip that is damaged"}
	}
	return err
}
