package jsondec

import "github.com/brisk-go/brisk/internal/base/compat"

// copiesGoOn reports whether a copy of a Stream goes on from its own place, whatever the original has done
// since. Programs look ahead in that way with Go 1.26's Decoder, so the engine that is built into it must
// allow it. The library saves the allocation, and returns errCopied.
const copiesGoOn = compat.BuiltIn && !compat.V2

// A backup holds what a Stream's window has unread between calls, for a copy that loses the window.
// Like the standard Decoder's buffer, it lasts until one of the copies reads more.
type backup struct {
	text []byte
	end  int64 // of text, in the stream
}

// update takes the unread text, which ends at the given place in the stream, unless b has it already.
func (b *backup) update(unread []byte, end int64) {
	if end != b.end {
		b.text, b.end = append(b.text[:0], unread...), end
	}
}

// from returns the text from the given place in the stream on, or nil if b lacks that.
func (b *backup) from(start int64) []byte {
	size := b.end - start
	if size < 0 || size > int64(len(b.text)) {
		return nil
	}
	return b.text[len(b.text)-int(size):]
}
