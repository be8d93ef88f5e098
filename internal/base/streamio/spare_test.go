package streamio

import (
	"runtime"
	"runtime/debug"
	"testing"
	"weak"
)

func TestSpareServesAgainUntilCollected(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	const large = 1 << 20
	var s Spare
	b := s.Grow(nil, large)[:large]
	first := weak.Make(&b[0])
	if b = s.Shelve(b); b != nil {
		t.Fatal("a large buffer is kept")
	}
	if b = s.Grow([]byte("ab"), 10); cap(b) >= large {
		t.Fatal("a small record gets the large buffer")
	}
	if b = s.Grow(b, large/2); &b[0] != first.Value() || string(b) != "ab" {
		t.Fatalf("a large record gets another buffer, or %q", b)
	}
	s.Shelve(b[:large])
	if runtime.GC(); first.Value() != nil {
		t.Error("the shelved buffer is alive")
	}
	runtime.KeepAlive(&s)
}
