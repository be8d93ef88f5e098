package streamio

import (
	"io"
	"testing"
)

// A stutterer moves one byte after so many calls that do nothing.
type stutterer int

func (s *stutterer) Read([]byte) (int, error) {
	if *s--; *s >= 0 {
		return 0, nil
	}
	return 1, nil
}

func (s *stutterer) Write(p []byte) (int, error) { return s.Read(p) }

func TestReadGivesUp(t *testing.T) {
	if n, err := Read(new(stutterer(maxEmptyReads-1)), make([]byte, 2)); n != 1 || err != nil {
		t.Errorf("got %d, %v from a slow reader", n, err)
	}
	if n, err := Read(new(stutterer(maxEmptyReads)), make([]byte, 2)); n != 0 || err != io.ErrNoProgress {
		t.Errorf("got %d, %v from a stuck reader", n, err)
	}
}

func TestShortWrite(t *testing.T) {
	for text, want := range map[string]error{"a": nil, "ab": io.ErrShortWrite} {
		if n, err := Write(new(stutterer), []byte(text)); n != 1 || err != want {
			t.Errorf("%q: got %d, %v", text, n, err)
		}
	}
}
