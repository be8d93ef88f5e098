package xmlcodec

import (
	"bytes"
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// A wordCount says how the text of an element lies among its markup. White space doesn't count.
type wordCount struct {
	runs  int  // of text with no tag in between
	inRun bool // no tag has come since the last
	own   bool // some is directly in the element
}

func (w *wordCount) add(piece []byte, own bool) {
	if isBlank(piece) {
		return
	}
	if !w.inRun {
		w.runs++
	}
	w.inRun, w.own = true, w.own || own
}

func isBlank(text []byte) bool {
	for _, c := range text {
		if c > ' ' {
			return false
		}
	}
	return true
}

// allText reads to the end of the element that has just started, and returns its text with that of
// its inline markup, until the next token is read. split says that tags stand between parts of it.
func (d *decoder) allText() (_ []byte, split, ok bool) {
	var words wordCount
	for d.content = d.content[:0]; ; {
		switch d.Next() {
		case xmlscan.Done:
			return nil, false, false
		case xmlscan.End:
			return d.content, words.runs > 1, true
		case xmlscan.Start:
			d.appendMarkup(&d.content, &words)
		case xmlscan.Text:
			if len(d.content) == 0 && d.EndsAfterText() {
				return d.Piece, false, true
			}
			d.content = append(d.content, d.Piece...)
			words.add(d.Piece, true)
		}
	}
}

// appendMarkup reads to the end of the element that has just started, and appends all the text in it.
func (d *decoder) appendMarkup(text *[]byte, words *wordCount) bool {
	words.inRun = false
	for depth := d.Depth(); d.Depth() >= depth; {
		switch d.Next() {
		case xmlscan.Done:
			return false
		case xmlscan.Start, xmlscan.End:
			words.inRun = false
		case xmlscan.Text:
			*text = append(*text, d.Piece...)
			words.add(d.Piece, false)
		}
	}
	return true
}

// isProse reports whether t can take text that markup has split. A number can't: 10<sup>3</sup> is not 103.
func (t *plan) isProse() bool {
	core := t.core()
	return core.op == opBytes || core.typ.Type.Kind() == reflect.String
}

// core returns the plan within all of t's pointers, slices and Optionals.
func (t *plan) core() *plan {
	for t.op.wraps() {
		t = t.elem
	}
	return t
}

func (d *decoder) rejectSplit(at site, text []byte) bool {
	return d.reject(at, fmt.Sprintf("expected one value, but markup splits the text %.80q", bytes.TrimSpace(text)), nil)
}
