package web

import (
	"bufio"
	"compress/gzip"
	"errors"
	"io"
	"math"
	"net/http"
	"strings"
	"sync"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/httpbody"
)

// readBody returns r's body with its coding undone, in a buffer for httpbody.Free.
func readBody(r *http.Request, limit int) ([]byte, *Problem) {
	zipped, p := isZipped(r.Header["Content-Encoding"])
	if p != nil || r.Body == nil {
		return nil, p
	}
	onWire := int64(limit)
	if zipped {
		// What doesn't compress grows a little, and the limit is on what comes out.
		onWire += min(onWire/128+1<<10, math.MaxInt64-onWire)
	}
	if r.ContentLength > onWire {
		return nil, readProblem(httpbody.TooLong(limit))
	}
	var (
		data []byte
		err  error
	)
	if zipped {
		data, err = readZipped(r.Body, limit, onWire)
	} else {
		data, err = httpbody.Read(r.Body, limit)
	}
	if err != nil {
		return nil, readProblem(err)
	}
	return data, nil
}

func isZipped(codings []string) (zipped bool, _ *Problem) {
	for _, line := range codings {
		for coding := range strings.SplitSeq(line, ",") {
			switch coding = strings.ToLower(trimSpace(coding)); {
			case coding == "" || coding == "identity":
			case !zipped && (coding == "gzip" || coding == "x-gzip"):
				zipped = true
			default:
				return false, unsupported("the Content-Encoding must be gzip, or none", "Accept-Encoding", "gzip", nil)
			}
		}
	}
	return zipped, nil
}

// An inflater reads gzip from a wire of bounded length. Without that bound, a body of empty
// members would never end.
type inflater struct {
	wire     io.Reader
	left     int64
	limit    int // on what comes out
	wireErr  error
	buffered bufio.Reader
	gzip     gzip.Reader
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

func (z *inflater) Read(p []byte) (int, error) {
	n, err := z.wire.Read(p)
	if z.left -= int64(n); z.left < 0 {
		n, err = 0, httpbody.TooLong(z.limit)
	}
	if err != nil && err != io.EOF {
		z.wireErr = err
	}
	return n, err
}

func readZipped(wire io.Reader, limit int, onWire int64) (data []byte, err error) {
	z := inflaters.Get().(*inflater)
	z.wire, z.left, z.limit = wire, onWire, limit
	z.buffered.Reset(z)
	if err = z.gzip.Reset(&z.buffered); err == nil {
		data, err = httpbody.Read(&z.gzip, limit)
	}
	_, isTooLong := err.(*brisk.LimitError)
	switch {
	case z.wireErr != nil:
		err = z.wireErr
	case err == io.EOF || err == io.ErrUnexpectedEOF:
		err = badRequest("the body's gzip data ends too early", err)
	case err != nil && !isTooLong:
		err = badRequest("the body is not valid gzip data", err)
	}
	z.wire, z.wireErr = nil, nil
	inflaters.Put(z)
	return data, err
}

func readProblem(err error) *Problem {
	if limit, ok := err.(*brisk.LimitError); ok {
		return tooLarge(int64(limit.Max), err)
	}
	if outer, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return tooLarge(outer.Limit, err)
	}
	if p := told(err); p != nil {
		return p
	}
	if errors.Is(err, http.ErrBodyReadAfterClose) {
		return internal(err)
	}
	if timed, ok := errors.AsType[timeout](err); ok && timed.Timeout() {
		return &Problem{Status: http.StatusRequestTimeout, Detail: "the body did not arrive in time", Err: err}
	}
	return badRequest("the body could not be read to its end", err)
}

type timeout interface {
	error
	Timeout() bool
}

func unsupported(detail, header, taken string, cause error) *Problem {
	p := &Problem{Status: http.StatusUnsupportedMediaType, Detail: detail, Err: cause}
	p.hint.key, p.hint.value = header, taken
	return p
}
