package tokens

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/base/jsonpointer"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

const (
	// MaxDepth bounds the open arrays and objects.
	MaxDepth = jsonscan.MaxDepth
	// MaxToken bounds one string or number, which is held whole.
	MaxToken = 256 << 20
	// bufferSize is how much is read at a time.
	bufferSize = 64 << 10
)

// TooLong is the reason given for a token beyond MaxToken.
var TooLong = fmt.Sprintf("a single value is longer than %d MiB", MaxToken>>20)

// A Kind is what a token is.
type Kind uint8

// The kinds of token.
const (
	Null     Kind = iota
	Bool          // true or false
	Number        // as JSON spells it
	String        // valid UTF-8
	Verbatim      // a scalar that is already in the sink's own format, or in JSON for CSV
	BeginArray
	BeginObject
	EndArray
	EndObject
)

// Begins reports whether k opens an array or an object.
func (k Kind) Begins() bool { return k == BeginArray || k == BeginObject }

// Ends reports whether k closes one.
func (k Kind) Ends() bool { return k >= EndArray }

// Nesting returns what a token of this kind adds to the depth.
func (k Kind) Nesting() int {
	return [...]int{BeginArray: 1, BeginObject: 1, EndArray: -1, EndObject: -1}[k]
}

// A Token is a scalar or a bracket.
type Token struct {
	Kind Kind
	Key  bool
	Text string // lasts until the source's next token
}

// Excerpt shortens text for a message.
func Excerpt(text string) string {
	if short := fmt.Sprintf("%.60s", text); len(short) < len(text) {
		return short + "..."
	}
	return text
}

// A Level is an open array or object.
type Level struct {
	Object bool
	Begun  uint64 // keys and values
	key    []byte // the last
	named  bool   // that is a string
}

// WantsKey reports whether a key comes next.
func (l *Level) WantsKey() bool { return l.Object && l.Begun%2 == 0 }

// Step names the last member or element that was begun.
func (l *Level) Step() string {
	if l.Object {
		return string(l.key)
	}
	return strconv.FormatUint(l.Begun-1, 10)
}

// IsAt reports whether a step of a JSON Pointer names that member or element.
func (l *Level) IsAt(step string) bool { return (l.named || !l.Object) && l.Step() == step }

// A Trail is the way from the top of a value down to its last token.
type Trail []Level

// Top returns the innermost level, or nil.
func (p Trail) Top() *Level {
	if len(p) == 0 {
		return nil
	}
	return &p[len(p)-1]
}

// Add follows t, and marks it if it is a key.
func (p *Trail) Add(t *Token) {
	if t.Key = false; t.Kind.Ends() {
		*p = (*p)[:len(*p)-1]
		return
	}
	if l := p.Top(); l != nil {
		if t.Key = l.WantsKey(); t.Key && t.Kind == String {
			l.key, l.named = append(l.key[:0], t.Text...), true
		} else if t.Key {
			l.key, l.named = append(l.key[:0], '?'), false
		}
		l.Begun++
	}
	if t.Kind.Begins() {
		if len(*p) == cap(*p) {
			*p = append(*p, Level{})[:len(*p)]
		}
		*p = (*p)[:len(*p)+1] // with the room that an earlier key has left
		l := p.Top()
		l.Object, l.Begun = t.Kind == BeginObject, 0
	}
}

// Suffix returns the JSON Pointer of the last token, to follow a position in a message.
func (p Trail) Suffix() string {
	const most = 20
	var pointer strings.Builder
	for i := range p {
		if i == most {
			pointer.WriteString("/...")
			break
		} else if p[i].Begun > 0 {
			pointer.WriteString(jsonpointer.Step(Excerpt(p[i].Step())))
		}
	}
	if pointer.Len() == 0 {
		return ""
	}
	return fmt.Sprintf(", at %q", pointer.String())
}
