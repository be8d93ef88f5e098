package cache

import (
	"crypto/sha256"
	"io"

	"github.com/brisk-go/brisk/encoding/hex"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// An Entry is a value in one format. It never changes, and stays valid after it leaves the cache.
type Entry struct{ body, etag string }

func newEntry(contentType string, data []byte) Entry {
	hash := sha256.New()
	hash.Write(append([]byte(contentType), 0))
	hash.Write(data)
	// The copy is of the exact size, whatever spare capacity the codec's result has.
	return Entry{string(data), `"` + hex.EncodeToString(hash.Sum(nil)[:15]) + `"`}
}

// ETag returns a strong HTTP entity tag, with its quotes. It depends only on the content type and
// the bytes, so every process gives the same one.
func (e Entry) ETag() string { return e.etag }

// Len returns the number of bytes.
func (e Entry) Len() int { return len(e.body) }

// AppendTo appends the bytes to dst.
func (e Entry) AppendTo(dst []byte) []byte { return append(dst, e.body...) }

// WriteTo writes the bytes to w in one call, without a copy. As io.Writer says, w must not change them.
func (e Entry) WriteTo(w io.Writer) (int64, error) {
	n, err := streamio.Write(w, mem.AsBytes(e.body))
	return int64(n), err
}
