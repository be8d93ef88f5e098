package web

import (
	"iter"
	"net/http"
	"reflect"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/bypass"
	"github.com/brisk-go/brisk/internal/csv/csvcodec"
)

// Stream answers r with rows, as a JSON array, NDJSON (application/x-ndjson) or CSV (text/csv),
// whichever its Accept header prefers. It holds some 32 KiB and one row, and no row waits for
// more than about 10 ms, however slow the next one is. CSV needs T to be a flat struct, or a
// pointer to one; otherwise it is passed over for the client's next choice. See also [Config.WithCSV].
//
// A failure before the first row is sent as by [Fail]. After that the status has gone out, so Stream
// reports the failure, breaks the connection and panics with [http.ErrAbortHandler]. The client sees
// an error even if middleware swallows that panic.
//
// It stops the iterator and returns once the client has left. An iterator that blocks should watch
// r.Context(), and none may use w. For HEAD, only the first row is drawn.
func Stream[T any](w http.ResponseWriter, r *http.Request, rows iter.Seq2[T, error], c Config) {
	varyByAccept(w.Header())
	view, err := viewOf[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	var (
		row     = new(T) // a pointer keeps the static type, which a union needs
		out     = &outlet{w: w, r: r}
		encoder rowEncoder
	)
	out.contentType, err = negotiate(r, streamTypes, asArray, func(i int) (err error) {
		out.spoiler = spoilers[i]
		if s := c.settings(); i != asCSV {
			encoder = &jsonRows{out: out, config: s.json, row: view.apply(row), array: i == asArray, pretty: view.pretty && i == asArray}
			err = bypass.JSON.CheckType(reflect.TypeFor[T](), schema.Encoding)
		} else if err = bypass.CSV.CheckType(reflect.TypeFor[T](), schema.Encoding); err == nil {
			encoder, err = csvcodec.NewRowWriter(out, row, s.csv, view.mask)
		}
		return unfit(err)
	})
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	defer out.sever() // unless it has ended: a panic of the iterator's may be swallowed too
	ctx := r.Context()
	for *row, err = range rows {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = encoder.WriteRow()
		}
		if err != nil || r.Method == http.MethodHead {
			break
		}
	}
	if err == nil {
		err = ctx.Err() // which an iterator may take for a reason to end quietly
	}
	if err == nil {
		err = encoder.Close()
	}
	if err == nil {
		err = out.end()
	}
	if err != nil {
		c.failStream(out, err)
	}
}

// The forms of a stream.
const (
	asArray = iota
	asLines
	asCSV
)

var streamTypes = []mediaType{
	asArray: newMediaType(format.JSON.ContentType()),
	asLines: newMediaType(format.NDJSON.ContentType()),
	asCSV:   newMediaType(format.CSV.ContentType() + "; charset=utf-8"),
}

// spoilers end a cut-off body so that it doesn't parse, for where the break of the connection is
// lost on the way. An array needs none, as it is still open.
var spoilers = [...]string{
	asLines: `{"error":"the response is incomplete`,
	asCSV:   `"the response is incomplete`,
}

func (c Config) failStream(out *outlet, err error) {
	if !out.begun {
		c.failInstead(out.w, out.r, err)
		return
	}
	p := problemOf(out.r.Context(), err)
	if out.clientLeft() {
		p = problemOf(out.r.Context(), &Problem{Status: statusClientLeft, Err: err})
	}
	severed := out.sever()
	c.report(out.r, p)
	// A client that leaves is routine, and no cause for a panic in the logs. But a context
	// can be cancelled with the client still there, and then a server must be told.
	if p.Status != statusClientLeft || !severed && out.r.Context().Value(http.ServerContextKey) != nil {
		panic(http.ErrAbortHandler)
	}
}

// A rowEncoder writes the row at a fixed address, each time in one piece.
type rowEncoder interface {
	WriteRow() error
	// Close writes what follows the last row, if anything.
	Close() error
}

type jsonRows struct {
	out           *outlet
	config        json.Config
	row           any
	array, pretty bool
	text          buffer
}

func (e *jsonRows) WriteRow() (err error) {
	text := e.text.bytes[:0]
	if e.array && e.out.begun {
		text = append(text, ',')
	} else if e.array {
		text = append(text, '[')
	}
	if e.pretty {
		text = append(text, "\n"+indent...)
	}
	e.text.bytes, err = e.config.Append(text, e.row)
	if err == nil && e.pretty {
		err = e.text.indent(len(text), indent)
	}
	if err != nil {
		return err
	}
	if !e.array {
		e.text.bytes = append(e.text.bytes, '\n')
	}
	e.text.bytes = mem.Fit(e.text.bytes) // a giant row must not stay for the rest of the stream
	_, err = e.out.Write(e.text.bytes)
	return err
}

func (e *jsonRows) Close() error {
	end := "]\n"
	switch {
	case !e.array:
		end = ""
	case !e.out.begun:
		end = "[]\n"
	case e.pretty:
		end = "\n]\n"
	}
	_, err := e.out.Write([]byte(end))
	return err
}
