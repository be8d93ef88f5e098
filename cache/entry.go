package cache

import (
	"io"
	"strings"

	"github.com/brisk-go/brisk/cache/internal/weight"
	"github.com/brisk-go/brisk/internal/base/etag"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/streamio"
)

// An Entry is a value in one format. It never changes, and stays valid after it leaves the cache.
type Entry struct{ body, etag, contentType string }

func newEntry(contentType string, data []byte) Entry {
	// The copy is of the exact size, whatever spare capacity the codec's result has.
	return Entry{string(data), etag.Of(contentType, data), contentType}
}

func (e Entry) weight() int { return weight.Allocation(len(e.body)) + weight.Allocation(len(e.etag)) }

func (e Entry) isVariantOf(source Entry) bool {
	return strings.HasPrefix(e.etag, strings.TrimSuffix(source.etag, `"`))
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
