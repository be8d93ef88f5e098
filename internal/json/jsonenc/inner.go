package jsonenc

import (
	"bytes"

	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// After innerTries misses in a row, isInnerResult looks only once in so many calls.
// Methods that use another library then pay next to nothing for it.
const innerTries = 16

// isInnerResult reports whether text is what a call of Marshal has just returned, as it is when
// a method passes itself to Marshal as another type. Such text needs no validating, compacting or escaping.
//
// That call's buffer is usually the next in its pool, with the result still in it. Comparing
// with that shows that the method has changed nothing. Any other buffer is harmless: what equals
// a result of Marshal is JSON, whoever made it.
func (e *encoder) isInnerResult(text []byte, depth int) bool {
	e.sawInner = true
	e.innerMisses++ // until it turns out to be a hit
	if e.innerMisses > innerTries && e.innerMisses%innerTries != 0 {
		return false
	}
	if !isInLargeBuffer(text) && !isInEncoder(text) {
		return false
	}
	e.innerMisses = 0
	return isShallow(text, depth)
}

// isInEncoder reports whether the next encoder in the pool holds text as a result.
func isInEncoder(text []byte) bool {
	inner, ok := encoders.Get().(*encoder)
	if !ok {
		return false
	}
	same := bytes.Equal(inner.buf[:inner.marshaled], text)
	encoders.Put(inner)
	return same
}

// isInLargeBuffer is isInEncoder for text that may have outgrown the encoder's own buffer.
func isInLargeBuffer(text []byte) bool {
	if len(text) < firstBuffer-slack {
		return false
	}
	idle, ok := largeBuffers.Get().(*largeBuffer)
	if !ok {
		return false
	}
	same := bytes.Equal(idle.buf[:idle.marshaled], text)
	largeBuffers.Put(idle)
	return same
}

// isShallow reports whether JSON text at depth is sure to stay within the limit on nesting.
func isShallow(text []byte, depth int) bool {
	room := jsonscan.MaxDepth - depth
	return len(text)/2 <= room || bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("[")) <= room
}
