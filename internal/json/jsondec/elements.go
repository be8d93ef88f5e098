package jsondec

import (
	"cmp"
	"io"
	"strconv"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// This file is ReadArray. It reads the brackets, names and commas around the array by itself, and hands
// each element to the decoder as a value of its own.
//
// Offsets count within the stream's window, which slides. passed says where the window starts.

// Elements decodes the elements of an array in a stream, one at a time. It validates the rest
// of the document too, and holds no more of that than one name or number.
type Elements struct {
	s       Stream
	passed  jsonscan.Position
	pointer string
	root    *root
	closers []byte          // of the arrays and objects that are open, the array's own last
	where   string          // the pointer of the innermost of those
	way     []jsonscan.Path // for each of those around the array, the pointer from there on
	started bool
	done    bool
	index   int // of the next element
	shared  int // how much input the open slabs have served
}

// maxShared is how much input may build its slices in the same slabs, as one message would.
// It bounds what a kept element keeps alive.
const maxShared = 16 << 10

// NewElements reads the array at pointer into targets of the pointer type that sample has.
func NewElements(r io.Reader, pointer string, sample any, o Options) *Elements {
	o.Flags |= Detailed
	e := &Elements{s: Stream{Options: o, Reader: &stickyReader{r: r}}, pointer: pointer}
	e.root, _ = o.planSet().rootOf(sample)
	e.s.passed = &e.passed
	return e
}

// Close returns the window to the pool.
func (e *Elements) Close() {
	if d := e.s.d; d != nil && !d.busy && !e.s.windowEscaped {
		d.generation++
		if d.keepsBlocks {
			d.keepsBlocks = false
			d.slabs.Forget()
		}
		d.release()
	}
	e.s.d, e.done = nil, true
}

// Next decodes the next element into the zero value that v points to. If there is none it returns
// false, and an error if the document has a fault. After a mismatch, there may be more.
func (e *Elements) Next(v any) (bool, error) {
	if e.done {
		return false, nil
	}
	more, err := true, error(nil)
	if s := &e.s; e.started && s.d.At(s.pos) == ',' {
		s.pos++
	} else {
		more, err = e.advance()
	}
	if more && err == nil {
		e.done, err = e.decode(mem.Unbox(v).Data)
		if !e.done {
			return true, err
		}
	} else if err == nil {
		err = e.finish()
	}
	e.done = true
	return false, err
}

// advance goes to the next element, and reports whether there is one.
func (e *Elements) advance() (bool, error) {
	if e.started {
		return e.separator()
	}
	e.started = true
	if err := e.seek(); err != nil {
		return false, err
	}
	switch c, err := e.peek(); {
	case err != nil:
		return false, err
	case c == '[':
		return e.enter(c)
	case c == 'n': // as a nil slice is written
		return false, e.skip()
	default:
		at := e.passed.After(e.s.d.Bytes(0, e.s.pos))
		flaw := &jsonscan.Flaw{Reason: "expected an array, found " + valueName(c)}
		return false, cmp.Or(e.skip(), error(newError(flaw, nil, e.pointer).move(at)))
	}
}

// decode decodes the element at the start of the unread text. fatal says that nothing can follow.
func (e *Elements) decode(p unsafe.Pointer) (fatal bool, err error) {
	s, d, depth := &e.s, e.s.d, len(e.closers)
	if d.At(s.pos) <= ' ' {
		if _, err := e.peek(); err != nil {
			return true, err
		}
	}
	// With shared blocks, neighbouring elements build their slices together, as parts of one message do.
	e.shared += s.lastSize
	if e.shared >= maxShared {
		e.shared = 0
	}
	d.keepsBlocks = e.shared > 0 && s.has(SharedBlocks)
	// With room for two more like the last, the window very probably holds all of this one.
	if !e.root.callsUser && !s.hasRules() && s.lastSize > 0 && d.Len-s.pos > 2*s.lastSize {
		d.begin(e.root, s.pos, s.pos, depth)
		err = d.decodeUnguarded(p)
		if !d.broken && d.end < d.Len && d.At(d.end)-'0' > 9 && !s.tooLong(d.end-s.pos) {
			return false, e.decoded(err)
		}
		// The window ended too soon, or the text is broken. The careful way below tells which.
		e.root.plan.typ.At(p).SetZero()
	}
	// Read until the whole element is there, and only then decode it.
	end, flaw, err := s.scanWithRules(0, depth, 0)
	if flaw == nil && end < 0 {
		if err != nil && !isEOF(err) {
			return true, err
		}
		flaw = e.diagnose()
	}
	if flaw == nil && end == d.Len && isNumber(d.At(s.pos)) { // it may have been cut short
		flaw = new(d.Unexpected(end, jsonscan.WantSeparator, ']', s.base))
	}
	if flaw != nil {
		return true, e.inElement(d.locate(flaw, s.pos))
	}
	d.begin(e.root, s.pos, s.pos, depth)
	d.assumeValid(end)
	d.prepareFor(end - s.pos)
	return false, e.decoded(d.decodeAmongOthers(p))
}

// decoded passes the element that has been decoded, and completes its error.
func (e *Elements) decoded(err error) error {
	s := &e.s
	if failure, ok := err.(*Error); ok {
		err = e.inElement(failure)
	}
	s.lastSize, s.pos = s.d.end-s.pos, s.d.end
	e.index++
	s.shrink(s.lastSize)
	return err
}

// inElement makes err, which counts from the element at hand, count from the start of the document.
func (e *Elements) inElement(err *Error) *Error {
	err.Index, err.Pointer = e.index, e.pointer+"/"+strconv.Itoa(e.index)+err.Pointer
	return err.move(e.passed)
}

// peek consumes white space, and returns the byte after it, or 0 at the end.
func (e *Elements) peek() (c byte, err error) {
	for s := &e.s; ; {
		c, s.pos = s.d.Peek(s.pos)
		if s.pos < s.d.Len {
			return c, nil
		}
		if err := s.read(); isEOF(err) {
			return 0, nil
		} else if err != nil {
			return 0, err
		}
	}
}

// closer returns the bracket that ends the innermost open array or object, or 0.
func (e *Elements) closer() byte {
	if len(e.closers) == 0 {
		return 0
	}
	return e.closers[len(e.closers)-1]
}

// enter consumes the bracket c, and its partner if that follows. It reports whether there is an element.
func (e *Elements) enter(c byte) (bool, error) {
	if len(e.closers) >= jsonscan.MaxDepth {
		return false, e.unexpected(jsonscan.WantValue)
	}
	e.s.pos, e.closers = e.s.pos+1, append(e.closers, jsonscan.CloserOf(c))
	next, err := e.peek()
	if next == jsonscan.CloserOf(c) {
		e.leave()
	}
	return next != jsonscan.CloserOf(c), err
}

func (e *Elements) leave() { e.s.pos, e.closers = e.s.pos+1, e.closers[:len(e.closers)-1] }

// separator consumes the comma or bracket after an element, and reports whether another follows.
func (e *Elements) separator() (bool, error) {
	switch c, err := e.peek(); {
	case err != nil:
		return false, err
	case c == ',':
		e.s.pos++
		return true, nil
	case c == e.closer():
		e.leave()
		return false, nil
	}
	return false, e.unexpected(jsonscan.WantSeparator)
}

// name consumes a member's name and colon, and reports whether it is wanted.
// That is an error if it has been seen before.
func (e *Elements) name(wanted string, seen bool) (bool, error) {
	s := &e.s
	if c, err := e.peek(); err != nil {
		return false, err
	} else if c != '"' {
		return false, e.unexpected(jsonscan.WantKey)
	}
	// A name that is longer than any spelling of the wanted one need not be held.
	const longestEscape = len(`\u0000`)
	start := s.base + int64(s.pos)
	if err := e.skipHolding(longestEscape*len(wanted) + len(`""`)); err != nil {
		return false, err
	}
	matches := false
	if start >= s.base {
		name, _ := s.d.Borrow(int(start - s.base))
		matches = name == wanted
	}
	if matches && seen {
		_, rest := e.way[len(e.closers)-1].Cut()
		e.where = e.pointer[:len(e.pointer)-len(rest)]
		return false, e.failure(jsonscan.RepeatedName(int(start-s.base), wanted))
	}
	if c, err := e.peek(); err != nil {
		return false, err
	} else if c != ':' {
		return false, e.unexpected(jsonscan.WantColon)
	}
	s.pos++
	return matches, nil
}

// skip validates and consumes the next value, however long, without holding it.
func (e *Elements) skip() error {
	if _, err := e.peek(); err != nil {
		return err
	}
	return e.skipHolding(0)
}

// skipHolding validates and consumes a value, which stays in the window if it has at most size bytes.
func (e *Elements) skipHolding(size int) error {
	s, d, depth := &e.s, e.s.d, len(e.closers)
	d.Begin(s.pos, depth)
	end := d.Resume(depth, false)
	for last := false; end < 0; end = d.Resume(depth, last) {
		if last || !d.Starved() {
			return e.failure(e.diagnose())
		}
		if d.Scanned()-s.pos > size {
			s.pos, size = d.Scanned(), 0
		}
		if s.tooLong(d.Len - d.Scanned()) {
			return e.failure(s.tooLongFlaw(d.Scanned()))
		}
		err := s.read()
		last = err != nil
		if last && !isEOF(err) {
			return err
		}
	}
	s.pos = end
	return nil
}

// seek goes to the value at the pointer.
func (e *Elements) seek() error {
	path, err := jsonscan.ParsePath(e.pointer)
	if err == nil {
		err = e.start()
	}
	for path != "" && err == nil {
		e.where, e.way = e.pointer[:len(e.pointer)-len(path)], append(e.way, path)
		var name string
		name, path = path.Cut()
		err = e.descend(name)
	}
	if err == nil {
		e.where = e.pointer
	}
	return err
}

// start opens the window, and consumes a byte order mark.
func (e *Elements) start() error {
	s := &e.s
	err := s.open()
	s.d.configure(s.Flags)
	for s.d.Len < len(jsonscan.ByteOrderMark) && (s.d.Len == 0 || s.d.At(0) == jsonscan.ByteOrderMark[0]) && err == nil {
		err = s.read()
	}
	if s.d.Len >= len(jsonscan.ByteOrderMark) && s.d.String(0, len(jsonscan.ByteOrderMark)) == jsonscan.ByteOrderMark {
		s.pos, e.passed.Column = len(jsonscan.ByteOrderMark), -1
		s.slide()
	}
	if isEOF(err) {
		return nil
	}
	return err
}

// descend goes into the next value, to its member or element with the given name.
func (e *Elements) descend(name string) error {
	c, err := e.peek()
	more, index := false, jsonscan.IndexOf(name)
	if err == nil && isContainer(c) {
		more, err = e.enter(c)
	} else if err == nil {
		err = e.skip()
	}
	for ; more && err == nil; index-- {
		found := index == 0
		if c == '{' {
			found, err = e.name(name, false)
		}
		if found || err != nil {
			return err
		}
		err = e.skip()
		if err == nil {
			more, err = e.separator()
		}
	}
	return cmp.Or[error](err, jsonscan.NotFound(e.pointer))
}

// finish validates what follows the array, in which no name on the way to it may come again.
func (e *Elements) finish() error {
	for e.where = ""; len(e.closers) > 0; {
		more, err := e.separator()
		if more && e.closer() == '}' {
			name, _ := e.way[len(e.closers)-1].Cut()
			_, err = e.name(name, true)
		}
		if more && err == nil {
			err = e.skip()
		}
		if err != nil {
			return err
		}
	}
	if _, err := e.peek(); err != nil || e.s.pos == e.s.d.Len {
		return err
	}
	return e.unexpected(jsonscan.WantSeparator)
}

// diagnose explains why the last scan failed.
func (e *Elements) diagnose() *jsonscan.Flaw {
	return new(e.s.d.Diagnose(len(e.closers), e.closer(), e.s.base))
}

// unexpected is the error for the next byte, which is not what was wanted.
func (e *Elements) unexpected(want jsonscan.Expectation) error {
	return e.failure(new(e.s.d.Unexpected(e.s.pos, want, e.closer(), e.s.base)))
}

// failure places a flaw that lies in no element.
func (e *Elements) failure(f *jsonscan.Flaw) error {
	err := newError(f, e.s.d.Bytes(0, e.s.d.Len), e.where).move(e.passed)
	err.Index = e.index
	return err
}
