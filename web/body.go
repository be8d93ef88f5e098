package web

import (
	"errors"
	"io"
	"math"
	"net/http"
	"strings"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/http/httpbody"
)

// readBody returns r's body with its coding undone, in a buffer for httpbody.Free.
func readBody(r *http.Request, limit int) ([]byte, *Problem) {
	coding, p := codingOfBody(r.Header["Content-Encoding"])
	if p != nil || r.Body == nil {
		return nil, p
	}
	onWire := limit
	if coding != nil {
		// What doesn't compress grows a little, and the limit is on what comes out.
		onWire += min(limit/128+1<<10, math.MaxInt-limit)
	}
	if r.ContentLength > int64(onWire) {
		return nil, readProblem(httpbody.TooLong(limit))
	}
	// All of it is read first, so that a client that stalls holds no decompressor and its window.
	data, err := httpbody.Read(r.Body, onWire)
	if _, isTooLong := err.(*brisk.LimitError); isTooLong {
		err = httpbody.TooLong(limit)
	}
	if err != nil {
		return nil, readProblem(err)
	}
	if coding == nil {
		return data, nil
	}
	defer httpbody.Free(data)
	return expandBody(coding, data, limit)
}

// codingOfBody returns the coding that a Content-Encoding names, or nil for none.
func codingOfBody(lines []string) (found *coding, _ *Problem) {
	for _, line := range lines {
		for name := range strings.SplitSeq(line, ",") {
			name = trimSpace(name)
			if name == "" || strings.EqualFold(name, "identity") {
				continue
			}
			if found != nil || codingNamed(name) == nil {
				return nil, unsupported("the Content-Encoding must be gzip, zstd or none", "Accept-Encoding", "gzip, zstd", nil)
			}
			found = codingNamed(name)
		}
	}
	return found, nil
}

func expandBody(c *coding, compressed []byte, limit int) ([]byte, *Problem) {
	data, err := c.expand(compressed, limit)
	_, isTooLong := err.(*brisk.LimitError)
	switch {
	case err == nil:
		return data, nil
	case isTooLong:
		return nil, readProblem(err)
	case err == io.EOF || err == io.ErrUnexpectedEOF:
		return nil, badRequest("the body's "+c.name+" data ends too early", err)
	case err == errWindowTooLarge:
		return nil, badRequest(err.Error(), err)
	}
	return nil, badRequest("the body is not valid "+c.name+" data", err)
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
