package charset

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

func TestWideReaders(t *testing.T) {
	long := strings.Repeat("a\x00", 2047) // a pair then straddles two reads
	for _, c := range []struct {
		name, in, want string
		fault          int // the offset of the first malformed character, or 0
	}{
		{"UTF-16LE", "\xff\xfea\x00\x3c\xd8\x4e\xdf", "\ufeffa🍎", 0},
		{"UTF-16BE", "\x00a\xff\xfd", "a\ufffd", 0},
		{"UTF-32LE", "a\x00\x00\x00\x4e\xf3\x01\x00", "a🍎", 0},
		{"UTF-16LE", long + "\x3c\xd8\x4e\xdf\x4e\xdfb\x00", strings.Repeat("a", 2047) + "🍎\xffb", 4098},
		{"UTF-16LE", "a\x00\x3c\xd8b\x00\x3c\xd8", "a\xffb\xff", 2},
		{"UTF-16BE", "\x00a\x00", "a\xff", 2},
		{"UTF-32BE", "\x00\x00\x00a\x00\x11\x00\x00\x00\x00\xd8\x00\x00\x00\x00b", "a\xff\xffb", 4},
	} {
		wide, ok := Detect(bufio.NewReader(strings.NewReader(c.in)))
		if !ok || wide.String() != c.name {
			t.Fatalf("%.20q is detected as %v, want %s", c.in, wide, c.name)
		}
		for _, split := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader, iotest.HalfReader} {
			if got, err := io.ReadAll(wide.Reader(split(strings.NewReader(c.in)))); string(got) != c.want || err != nil {
				t.Errorf("%.20q: got %.20q, %v", c.in, got, err)
			}
			fault := 0
			got, err := io.ReadAll(wide.StrictReader(split(strings.NewReader(c.in)), func(offset int64, reason string) error {
				fault = int(offset)
				return fmt.Errorf("byte %d: %s", offset, reason)
			}))
			if want, _, bad := strings.Cut(c.want, "\xff"); string(got) != want || fault != c.fault || bad != (err != nil) {
				t.Errorf("%.20q, strictly: got %.20q, %v", c.in, got, err)
			}
		}
	}
}
