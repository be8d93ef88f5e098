package apis

import (
	"math/rand/v2"
	"strings"
	"time"
)

// A source makes the values that these APIs are full of.
type source struct{ *rand.Rand }

var vocabulary = strings.Fields(`agent api auth billing build cache client config core data deploy docs edge
	events gateway index ingest ledger metrics orders parser proxy queue search server store sync web worker`)

func (s source) oneOf(choices ...string) string { return choices[s.IntN(len(choices))] }

func (s source) chance(oneIn int) bool { return s.IntN(oneIn) == 0 }

func (s source) words(n int, separator string) string {
	return strings.Join(several(s, n, n, func(s source) string { return s.oneOf(vocabulary...) }), separator)
}

func (s source) name() string { return s.words(1+s.IntN(2), "-") }

func (s source) hex(digits int) string {
	text := make([]byte, digits)
	for i := range text {
		text[i] = "0123456789abcdef"[s.IntN(16)]
	}
	return string(text)
}

// moment is in whole seconds, as both APIs send times.
func (s source) moment() time.Time { return time.Unix(1.7e9+s.Int64N(1e8), 0).UTC() }

func several[T any](s source, least, most int, element func(source) T) []T {
	list := make([]T, least+s.IntN(most-least+1))
	for i := range list {
		list[i] = element(s)
	}
	return list
}
