package convert

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/jsonscan"
)

const (
	maxDepth = jsonscan.MaxDepth
	// maxToken bounds one string or number, which is held whole.
	maxToken = 256 << 20
	// bufferSize is how much is read or written at a time.
	bufferSize = 64 << 10
)

var tooLong = fmt.Sprintf("a single value is longer than %d MiB", maxToken>>20)

type kind uint8

const (
	kindNull     kind = iota
	kindBool          // true or false
	kindNumber        // as JSON spells it
	kindString        // valid UTF-8
	kindVerbatim      // a scalar that is already in the sink's own format, or in JSON for CSV
	beginArray
	beginObject
	endArray
	endObject
)

func (k kind) begins() bool { return k == beginArray || k == beginObject }
func (k kind) ends() bool   { return k >= endArray }

// nesting returns what a token of this kind adds to the depth.
func (k kind) nesting() int {
	return [...]int{beginArray: 1, beginObject: 1, endArray: -1, endObject: -1}[k]
}

// A token is a scalar or a bracket.
type token struct {
	kind kind
	key  bool
	text string // lasts until the source's next token
}

// A source yields the tokens of any number of values.
type source interface {
	// next reads a token. The error is io.EOF only after a whole value, or before any.
	next(*token) error
	// fault returns an error that says where the last token is.
	fault(reason string) error
}

// A sink writes the tokens of any number of values.
type sink interface {
	write(*token) error
	finish() error
}

// A refusal is a sink's reason for not taking a token. The source knows the place.
type refusal string

func (r refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// excerpt shortens text for a message.
func excerpt(text string) string {
	if short := fmt.Sprintf("%.60s", text); len(short) < len(text) {
		return short + "..."
	}
	return text
}

// A level is an open array or object.
type level struct {
	object bool
	begun  uint64 // keys and values
	key    []byte // the last
}

func (l *level) wantsKey() bool { return l.object && l.begun%2 == 0 }

// step names the last member or element that was begun.
func (l *level) step() string {
	if l.object {
		return string(l.key)
	}
	return strconv.FormatUint(l.begun-1, 10)
}

// A trail is the way from the top of a value down to its last token.
type trail []level

// top returns the innermost level, or nil.
func (p trail) top() *level {
	if len(p) == 0 {
		return nil
	}
	return &p[len(p)-1]
}

// add follows t, and marks it if it is a key.
func (p *trail) add(t *token) {
	if t.key = false; t.kind.ends() {
		*p = (*p)[:len(*p)-1]
		return
	}
	if l := p.top(); l != nil {
		if t.key = l.wantsKey(); t.key && t.kind == kindString {
			l.key = append(l.key[:0], t.text...)
		} else if t.key {
			l.key = append(l.key[:0], '?')
		}
		l.begun++
	}
	if t.kind.begins() {
		if len(*p) == cap(*p) {
			*p = append(*p, level{})[:len(*p)]
		}
		*p = (*p)[:len(*p)+1] // with the room that an earlier key has left
		l := p.top()
		l.object, l.begun = t.kind == beginObject, 0
	}
}

// suffix returns the JSON Pointer of the last token, to follow a position in a message.
func (p trail) suffix() string {
	const most = 20
	var pointer strings.Builder
	for i := range p {
		if i == most {
			pointer.WriteString("/...")
			break
		} else if p[i].begun > 0 {
			pointer.WriteString("/" + jsonscan.EscapeName(excerpt(p[i].step())))
		}
	}
	if pointer.Len() == 0 {
		return ""
	}
	return fmt.Sprintf(", at %q", pointer.String())
}
