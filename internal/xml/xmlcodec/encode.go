package xmlcodec

import (
	"bytes"
	"encoding/xml"
	"errors"
	"strconv"
	"time"
	"unicode/utf8"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/cycle"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

var errCyclic = errors.New("it is cyclic, or nests too deep")

// An encoder writes values by their forms, with the bytes that encoding/xml gives them.
type encoder struct {
	out     []byte
	spare   *streamio.Spare // for out
	scratch []byte
	indent  string
	depth   int
	opened  bool // the last tag was a start tag
	// unchecked says that some of the value is written as it came, and so may not be well-formed.
	unchecked bool
	watched   int // the structs being written, from trustedDepth on
	trail     cycle.Trail[visit]
	err       error
}

// A visit is a struct that is being written.
type visit struct {
	form *form
	at   uintptr // no pointer, so that the trail keeps no value alive
}

// trustedDepth is where the search for a cycle starts. Each turn of one before that takes memory.
const trustedDepth = 32

// element writes the value at p. inSpace says whether the element around it has a namespace.
func (e *encoder) element(f *form, p unsafe.Pointer, name *xml.Name, omitEmpty, inSpace bool) {
	if omitEmpty && f.isEmpty(p) {
		return
	}
	if f, p = f.indirect(p); p == nil {
		return
	}
	switch f.op {
	case opSlice:
		s := (*mem.Slice)(p)
		for i := 0; i < s.Len && e.err == nil; i++ {
			e.element(f.elem, unsafe.Add(s.Data, i*f.elem.size), name, omitEmpty, inSpace)
		}
	case opStruct:
		if e.depth < trustedDepth {
			e.structure(f, p, name, inSpace)
		} else {
			e.deepStructure(f, p, name, inSpace)
		}
	default:
		e.start(name.Local, name.Space)
		text := e.text(f, p)
		e.out = appendEscaped(append(e.spare.Grow(e.out, len(text)), '>'), text)
		e.end(name.Local)
	}
}

func (f *form) indirect(p unsafe.Pointer) (*form, unsafe.Pointer) {
	if f.op == opPointer {
		return f.elem, *(*unsafe.Pointer)(p)
	}
	return f, p
}

func (f *form) isEmpty(p unsafe.Pointer) bool { return f.empty != nil && f.empty(p) }

// deepStructure is structure, unless the struct is inside itself.
func (e *encoder) deepStructure(f *form, p unsafe.Pointer, fallback *xml.Name, inSpace bool) {
	e.watched++
	if e.trail.Repeats(e.watched, visit{f, uintptr(p)}) {
		e.err = errCyclic
	} else {
		e.structure(f, p, fallback, inSpace)
	}
	e.watched--
}

func (e *encoder) structure(f *form, p unsafe.Pointer, fallback *xml.Name, inSpace bool) {
	name := f.name
	if f.nameOffset >= 0 {
		name = *(*xml.Name)(unsafe.Add(p, f.nameOffset))
		e.unchecked = e.unchecked || name.Local != "" && name.Local != fallback.Local
	}
	if name.Local == "" {
		name = *fallback
	}
	e.start(name.Local, name.Space)
	leavesSpace := f.unnamed && inSpace && name.Space == ""
	for i := range f.attrs {
		a := &f.attrs[i]
		e.unchecked = e.unchecked || a.name.Local == "xmlns" && (name.Space != "" || leavesSpace)
		if at := a.at(p); at != nil && !(a.omitEmpty && a.isEmpty(at)) {
			if core, at := a.indirect(at); at != nil {
				e.attr(a.name.Local, e.text(core, at))
			}
		}
	}
	if leavesSpace {
		e.attr("xmlns", nil)
	}
	e.out = append(e.out, '>')
	e.content(f, p, name.Space != "")
	e.end(name.Local)
}

func (e *encoder) content(f *form, p unsafe.Pointer, inSpace bool) {
	var open []string // the parents that the last field has left open
	for i := 0; i < len(f.content) && e.err == nil; i++ {
		c := &f.content[i]
		at := c.at(p)
		if at == nil {
			continue
		}
		if c.role != asInnerXML && len(open) > 0 {
			open = e.closeOthers(open, c.parents)
		}
		core, value := c.indirect(at)
		switch {
		case value == nil:
		case c.role&asElement != 0:
			for ; len(open) < len(c.parents); open = c.parents[:len(open)+1] {
				e.start(c.parents[len(open)], "")
				e.out = append(e.out, '>')
			}
			e.element(c.form, at, &c.name, c.omitEmpty, inSpace && len(open) == 0)
		case c.role == asText:
			e.out = appendEscaped(e.out, e.text(core, value))
		case c.role == asCDATA:
			e.out, e.unchecked = appendCDATA(e.out, e.text(core, value)), true
		default:
			e.out, e.unchecked = append(e.out, e.text(core, value)...), true
		}
	}
	e.closeOthers(open, nil)
}

// closeOthers ends the open parents that the wanted ones don't start with, and returns those left.
func (e *encoder) closeOthers(open, wanted []string) []string {
	shared := 0
	for shared < min(len(open), len(wanted)) && open[shared] == wanted[shared] {
		shared++
	}
	for i := len(open) - 1; i >= shared; i-- {
		e.end(open[i])
	}
	return open[:shared]
}

// start writes a start tag, all but its attributes and its >.
func (e *encoder) start(local, space string) {
	if e.indent != "" {
		e.newLine()
	}
	if e.depth++; e.depth > xmlscan.MaxDepth {
		e.err = errCyclic
	}
	e.out, e.opened = append(append(e.out, '<'), local...), true
	if space != "" {
		e.attr("xmlns", mem.AsBytes(space))
	}
}

func (e *encoder) attr(name string, value []byte) {
	out := append(append(append(e.out, ' '), name...), `="`...)
	e.out = append(appendEscaped(out, value), '"')
}

func (e *encoder) end(local string) {
	if e.depth--; e.indent != "" && !e.opened {
		e.newLine()
	}
	e.out, e.opened = append(append(append(e.out, "</"...), local...), '>'), false
}

func (e *encoder) newLine() {
	e.out = append(e.out, '\n')
	for i := 0; i < e.depth && e.err == nil; i++ {
		e.out = append(e.out, e.indent...)
	}
}

// text returns the text of the value at p, which lasts until the next call and must not be changed.
func (e *encoder) text(f *form, p unsafe.Pointer) []byte {
	var err error
	switch b := e.scratch[:0]; f.op {
	case opString:
		return mem.AsBytes(*(*string)(p))
	case opBytes:
		return *(*[]byte)(p)
	case opBool:
		e.scratch = strconv.AppendBool(b, *(*bool)(p))
	case opInt:
		e.scratch = strconv.AppendInt(b, f.typ.At(p).Int(), 10)
	case opUint:
		e.scratch = strconv.AppendUint(b, f.typ.At(p).Uint(), 10)
	case opFloat:
		e.scratch = strconv.AppendFloat(b, f.typ.At(p).Float(), 'g', -1, 8*f.size)
	case opTime:
		e.scratch, err = (*time.Time)(p).AppendText(b)
	case opFormatted:
		e.scratch = appendFormatted(b, &f.format, f.typ.At(p))
	default:
		var text []byte
		text, err = f.write(p, b)
		e.scratch = append(b, text...)
	}
	if err != nil && e.err == nil {
		e.err = err
	}
	return e.scratch
}

const replacement = "\ufffd"

// escapes has what stands for each ASCII byte that can't stand for itself. Other bytes need a closer look.
var escapes = func() (all [256]string) {
	for c := range all {
		if c < ' ' || c >= utf8.RuneSelf {
			all[c] = replacement
		}
	}
	all['"'], all['\''], all['&'], all['<'], all['>'] = "&#34;", "&#39;", "&amp;", "&lt;", "&gt;"
	all['\t'], all['\n'], all['\r'] = "&#x9;", "&#xA;", "&#xD;"
	return all
}()

func appendEscaped(out, text []byte) []byte {
	done := 0
	for i := 0; i < len(text); {
		c, size := text[i], 1
		if escapes[c] == "" {
			i++
			continue
		}
		if c >= utf8.RuneSelf {
			var r rune
			if r, size = utf8.DecodeRune(text[i:]); size > 1 && r != 0xfffe && r != 0xffff {
				i += size
				continue
			}
		}
		out = append(append(out, text[done:i]...), escapes[c]...)
		i += size
		done = i
	}
	return append(out, text[done:]...)
}

// appendCDATA starts a new section in the middle of each ]]>.
func appendCDATA(out, text []byte) []byte {
	for len(text) > 0 {
		n := len(text)
		if i := bytes.Index(text, []byte("]]>")); i >= 0 {
			n = i + len("]]")
		}
		out, text = append(append(append(out, "<![CDATA["...), text[:n]...), "]]>"...), text[n:]
	}
	return out
}
