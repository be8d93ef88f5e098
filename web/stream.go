package web

import (
	"cmp"
	"iter"
	"net/http"
	"reflect"
	"time"
)

// Stream answers r with rows, in the form that its Accept header prefers:
//
//	application/json         an array
//	application/x-ndjson     a value on each line
//	text/csv                 if T is a flat struct, or a pointer to one; see [Config.WithCSV]
//	text/event-stream        server-sent events, each with a row's JSON as its data
//	application/vnd.msgpack  one value after another
//	application/x-protobuf   messages, each after its length as a varint
//
// A form that T doesn't have is passed over for the client's next choice. Stream holds some 32 KiB
// and one row, and no row waits for more than about 10 ms, however slow the next one is.
//
// An event has an id if its row has the method EventID() string, and a name if it has EventName() string.
// Events are a feed (see [Config.WithHeartbeat]): the headers go out before the first row is drawn, and
// the server's WriteTimeout bounds each write and not the whole response.
//
// Otherwise a failure before the first row is sent as by [Fail]. Once the status has gone out, Stream
// reports the failure, breaks the connection and panics with [http.ErrAbortHandler]. The client sees
// an error even if middleware swallows that panic.
//
// It stops the iterator and returns once the client has left. An iterator that blocks should watch
// r.Context(), and none may use w. For HEAD, only the first row is drawn, and of a feed none.
func Stream[T any](w http.ResponseWriter, r *http.Request, rows iter.Seq2[T, error], c Config) {
	c.vary(w.Header())
	c = c.forType(reflect.TypeFor[T]())
	view, err := viewOf[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	s := &streamer[T]{config: c, view: view, out: outlet{w: w, r: r}}
	defer s.out.sever() // unless it has ended: a panic of the iterator's may be swallowed too
	err = s.open(false)
	if isAnswered := s.out.begun && r.Method == http.MethodHead; err == nil && !isAnswered {
		err = s.writeRows(rows)
	}
	if err == nil {
		err = s.out.end()
	}
	if err != nil {
		c.failStream(&s.out, err)
	}
}

// A streamer is one call of Stream.
type streamer[T any] struct {
	config  Config
	view    view
	out     outlet
	row     T // the one at hand
	encoder rowEncoder
}

// defaultHeartbeat is well within the minute after which many proxies drop an idle connection.
const defaultHeartbeat = 15 * time.Second

// open picks the form, which if hasRow must suit the row at hand, and begins the response if it is a feed.
func (s *streamer[T]) open(hasRow bool) (err error) {
	settings, out := s.config.settings(), &s.out
	_, out.contentType, err = negotiate(out.r, settings.streamTypes, 0, func(i int) (err error) {
		out.form = settings.streamForms[i]
		s.encoder, err = newRowEncoder(settings, out, &s.row, s.view)
		if framed, ok := s.encoder.(*framedRows); ok && err == nil && hasRow {
			err = framed.encode(new(buffer))
		}
		return unfit(err)
	})
	if err != nil {
		return err
	}
	out.coding = s.config.codingFor(out.w, out.r, unknownSize)
	if out.form == asEvents || s.config.heartbeat != 0 {
		return out.beginFeed(cmp.Or(s.config.heartbeat, defaultHeartbeat))
	}
	return nil
}

func (s *streamer[T]) writeRows(rows iter.Seq2[T, error]) (err error) {
	ctx := s.out.r.Context()
	for s.row, err = range rows {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = s.writeRow()
		}
		s.row = *new(T) // the next may be long in coming
		if err != nil || s.out.r.Method == http.MethodHead {
			break
		}
	}
	if err == nil {
		err = ctx.Err() // which an iterator may take for a reason to end quietly
	}
	if err == nil {
		err = s.encoder.Close()
	}
	return err
}

func (s *streamer[T]) writeRow() error {
	err := s.encoder.WriteRow()
	// What an interface holds shows only now. With the first row it is not too late for another form.
	if framed, ok := s.encoder.(*framedRows); ok && err != nil && !s.out.begun && framed.guard != nil {
		if err = s.open(true); err == nil {
			err = s.encoder.WriteRow()
		}
	}
	return err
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
