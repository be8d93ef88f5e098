// Package jsonscan works on JSON as text, with no Go types in view: it indexes, validates,
// unescapes and reformats. The decoder and the encoder both stand on it.
//
// A [Text] holds a private copy of the input, followed by NULs. A NUL is valid nowhere in
// JSON, so every loop ends there by itself, and a read of up to [simd.Block] bytes from any
// offset up to the end stays inside the buffer. That is why nothing here checks bounds.
package jsonscan

import (
	"math/bits"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/simd"
)

// A Text is indexed input. The zero value is ready for Load or Spare.
type Text struct {
	simd.Index
	Len int

	room   int    // the most that Len may become
	buffer []byte // holds the copy and the bitmaps
	peak   int    // the greatest Len since Release, if that is more than Len

	closers []byte // by depth, the bracket that ends each open array or object
	halt    halt
	spaced  bool   // a scan has passed white space
	plain   []byte // the last string that was unescaped
	watch   watch
	names   Names

	// The assembly's guesses: the last white space, and how much a bracket adds.
	indent, step int //nolint:unused // only it needs them
}

// overhead is the part of a buffer that holds neither text nor its bits.
const overhead = 2*simd.Block + simd.Padding + 2*bitmapSlack

const bitmapSlack = 16

// renew gives t a buffer for at least n bytes of text, and returns the old one.
func (t *Text) renew(n int) (old []byte) {
	const minBuffer = 4 << 10
	old, t.buffer = t.buffer, mem.NewBuffer(max(minBuffer, n+n/4+overhead+2*simd.Block))
	// Each bitmap takes an eighth of the text's size, so the text gets four fifths of the buffer.
	t.room = (len(t.buffer) - overhead) / 5 * 4 &^ (simd.Block - 1)
	start := mem.BytesData(t.buffer)
	t.Base = unsafe.Add(start, simd.Block+-uintptr(start)%simd.Block)
	t.Stops = unsafe.Add(t.Base, t.room+simd.Padding)
	t.NonSpace = unsafe.Add(t.Stops, t.room/8+bitmapSlack)
	clear(mem.Bytes(t.Base, -simd.Block, simd.Block))
	return old
}

// Load makes data the text. Unescape needs wantUTF8.
func (t *Text) Load(data []byte, wantUTF8 bool) {
	t.Len = len(data)
	if len(data) >= t.room {
		mem.FreeBuffer(t.renew(len(data)))
	}
	t.Fill(0, data, wantUTF8)
}

// LoadValue is Load for what should be one value. If that has an early syntax error, it may load
// only a part that shows the error, so that refusing costs in proportion to how far off that lies.
func (t *Text) LoadValue(data []byte, wantUTF8 bool) {
	if len(data) >= probeFraction*firstProbe && t.failsEarly(data, wantUTF8) {
		return
	}
	t.Load(data, wantUTF8)
}

// A large input's first bytes are validated, then eight times as many, and so on up to a fraction of it.
const firstProbe, probeFraction = 64 << 10, 64

// failsEarly reports whether a prefix of data has a syntax error. That prefix is then the text.
func (t *Text) failsEarly(data []byte, wantUTF8 bool) bool {
	const margin = 1 << 10 // more than the diagnosis of an error looks ahead
	for n := firstProbe; n <= len(data)/probeFraction; n *= 8 {
		t.Load(data[:n], wantUTF8)
		fault := t.Skip(0, 0)
		if fault >= 0 {
			_, fault = t.Peek(fault)
		} else {
			fault = t.halt.fault
		}
		if fault < n-margin {
			return true
		}
	}
	return false
}

// LoadJoined makes the parts, one after another, the text.
func (t *Text) LoadJoined(parts ...[]byte) {
	n := 0
	for _, part := range parts {
		n += len(part)
	}
	if n >= t.room {
		mem.FreeBuffer(t.renew(n))
	}
	t.Len = 0
	for _, part := range parts {
		t.Len += copy(t.Spare(), part)
	}
	t.Fill(0, t.Bytes(0, t.Len), true)
}

// Clear makes the text empty. It is a quicker Load of nothing, for a reader to go on from.
func (t *Text) Clear() {
	if t.room == 0 {
		t.renew(0)
	}
	t.Len = 0
	mem.Store8(t.Base, 0, 0)
	mem.Store64(t.NonSpace, 0, 1)
}

// Spare returns the room after the text, for a reader to fill.
func (t *Text) Spare() []byte { return mem.Bytes(t.Base, t.Len, t.room-t.Len) }

// Room returns the most text that t holds without a new buffer.
func (t *Text) Room() int { return t.room }

// Extend adds the first n bytes of Spare to the text.
func (t *Text) Extend(n int) {
	at := t.Len &^ (simd.Block - 1)
	t.Len += n
	t.Fill(at, mem.Bytes(t.Base, at, t.Len-at), true)
}

// Slide drops the first n bytes of the text. Unless room is zero, it moves the rest to a new
// buffer with that much room. A halted scan can go on afterwards.
func (t *Text) Slide(n, room int) {
	rest := t.Bytes(n, t.Len)
	t.peak, t.Len = max(t.peak, t.Len), len(rest)
	t.halt.at, t.halt.fault = t.halt.at-n, t.halt.fault-n
	t.names.slide(n)
	if room == 0 {
		copy(t.Bytes(0, t.Len), rest)
		t.Fill(0, t.Bytes(0, t.Len), true)
		return
	}
	old := t.renew(room)
	t.Fill(0, rest, true)
	mem.FreeBuffer(old)
}

// Disown keeps the present buffer out of any pool, because a caller may still hold part of it.
func (t *Text) Disown() { t.buffer = nil }

// Release ends a call. It reports whether t gave up a buffer that was too large to keep.
func (t *Text) Release() bool { return len(t.buffer) > mem.SmallBuffer && t.releaseLarge() }

// releaseLarge is the slow part of Release.
func (t *Text) releaseLarge() bool {
	used := max(t.peak, t.Len)
	t.peak = 0
	if !mem.Oversized(len(t.buffer), used) {
		return false
	}
	t.Drop()
	return true
}

// Drop gives up the buffer, and leaves the zero Text.
func (t *Text) Drop() {
	mem.FreeBuffer(t.buffer)
	*t = Text{}
}

// Bytes returns the text from i to j, which lasts until t changes.
func (t *Text) Bytes(i, j int) []byte { return mem.Bytes(t.Base, i, j-i) }

// String is Bytes as a string.
func (t *Text) String(i, j int) string { return mem.String(t.Base, i, j-i) }

// At returns the byte at i.
func (t *Text) At(i int) byte { return mem.Load8(t.Base, i) }

// bitsInLoad is how many bits of a bitmap a word is sure to have, when it is loaded from any bit.
const bitsInLoad = 56

// nextBit returns the first offset from i on that bitmap marks. The first NUL is always marked.
func nextBit(bitmap unsafe.Pointer, i int) int {
	for {
		if m := mem.Load64(bitmap, i>>3) >> (i & 7); m != 0 {
			return i + bits.TrailingZeros64(m)
		}
		i += bitsInLoad
	}
}

// Stop returns the end of the plain run of string bytes at i.
func (t *Text) Stop(i int) int { return nextBit(t.Stops, i) }

// Peek returns the first byte from i on that is not white space, and its offset.
func (t *Text) Peek(i int) (c byte, _ int) {
	c = *(*byte)(unsafe.Add(t.Base, i))
	if c <= ' ' {
		i = nextBit(t.NonSpace, i)
		c = *(*byte)(unsafe.Add(t.Base, i))
	}
	return c, i
}

// EndsAt reports whether only white space follows i.
func (t *Text) EndsAt(i int) bool { return i == t.Len || nextBit(t.NonSpace, i) == t.Len }

// IsOpener reports whether c is [ or {, which differ in one bit, as ] and } do.
func IsOpener(c byte) bool { return c|0x20 == '{' }

// IsCloser reports whether c is ] or }.
func IsCloser(c byte) bool { return c|0x20 == '}' }

// CloserOf returns the partner of an opening bracket, which comes two after it in ASCII.
func CloserOf(opener byte) byte { return opener + 2 }

// The literals, as little-endian words.
const (
	Null  = 'n' | 'u'<<8 | 'l'<<16 | 'l'<<24
	True  = 't' | 'r'<<8 | 'u'<<16 | 'e'<<24
	False = 'f' | 'a'<<8 | 'l'<<16 | 's'<<24 | 'e'<<32
)

// IsFalse reports whether the word w starts with false.
func IsFalse(w uint64) bool { return w<<24 == False<<24 }
