package gobcodec

import (
	"io"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// A Reader decodes the messages of one stream.
//
// An error can leave a gob.Decoder unfit to go on. The one that replaces it is taught only those of
// the stream's types that later messages need, so that an error doesn't cost the whole schema.
type Reader struct {
	checker
	input   streamio.Window
	decoder *decoder
	lessons map[typeID]lesson // what decoder has been taught
	// fragile says that those types may lead back to themselves. If gob fails to make a plan for
	// such a type, it keeps the plans of its parts, which it would panic on.
	fragile bool
}

// A lesson is how far a decoder knows a type.
type lesson uint8

const (
	untaught lesson = iota
	arriving        // the present message has its definition
	begun           // it has its definition, and is being taught its parts
	taught
)

// NewReader returns a Reader of source.
func NewReader(source io.Reader, limits brisk.Limits) *Reader {
	const firstWindow = 4 << 10
	r := &Reader{input: streamio.NewWindow(source, firstWindow, 0)}
	r.window, r.limits = &r.input, limits
	r.replaceDecoder()
	return r
}

func (r *Reader) replaceDecoder() {
	r.decoder, r.lessons, r.fragile = newDecoder(), map[typeID]lesson{}, false
}

// Ended reports whether Read has nothing more to give but its last error.
func (r *Reader) Ended() bool { return r.err != nil }

// Read decodes the next message into what v points to.
func (r *Reader) Read(v any) error {
	if r.err != nil {
		return r.err
	}
	r.data, r.base = r.input.Unread(), r.input.Offset()
	r.pos, r.inline, r.items = 0, 0, 0
	id, schema := r.schema()
	if e, ok := r.err.(*Error); ok && e.Err == io.ErrUnexpectedEOF && schema == len(r.data) {
		r.err = io.EOF // a schema that is sent ahead may be all there is
	}
	r.whole(id)
	r.endFrame()
	if r.err != nil {
		return r.err
	}
	r.prepare(id)
	err := r.decoder.decode(r.data[:r.pos], r.base+int64(schema), v)
	if err != nil && (r.fragile || r.inline > 0) { // it may have stopped short of a definition
		r.replaceDecoder()
	}
	r.finish()
	return err
}

// prepare teaches the decoder the earlier types that a message of the type id needs.
func (r *Reader) prepare(id typeID) {
	for _, defined := range r.defined {
		r.lessons[defined] = arriving
	}
	r.teach(id)
	for _, defined := range r.defined {
		r.teach(defined)
	}
	for _, held := range r.held {
		r.teach(held)
	}
}

// teach gives the decoder the definitions of id and its parts, unless it has them.
func (r *Reader) teach(id typeID) {
	if id < firstOwnID {
		return
	}
	progress := r.lessons[id]
	if progress == taught {
		return
	}
	d, defined := r.types[id]
	if progress == begun || !defined { // one that is defined later may close a ring too
		r.fragile = true
		return
	}
	if progress == untaught {
		_ = r.decoder.decode(d.frame, 0, nil) // it fails for want of a value, having read the definition
	}
	r.lessons[id] = begun
	for _, part := range d.parts {
		r.teach(part)
	}
	r.lessons[id] = taught
}

// tinyMessage is the int 1.
var tinyMessage = []byte{3, 2 * byte(intID), 0, 2}

// finish consumes the message, and lets go of what a large one needed.
func (r *Reader) finish() {
	r.defined, r.held = nil, r.held[:0]
	if r.pos > mem.SmallBuffer {
		r.held = nil
		_ = r.decoder.decode(tinyMessage, 0, nil) // it keeps its last frame, so give it another
	}
	r.data = nil
	r.input.Start += r.pos
	r.input.Trim()
}
