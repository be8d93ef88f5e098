package transcode

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode/utf32"
)

func TestMalformedText(t *testing.T) {
	little, big := UTF16Of(0xff, 0xfe), UTF16Of(0, 'a')
	long := strings.Repeat("a\x00", 2047) // a pair then straddles two reads
	for _, c := range []struct {
		encoding encoding.Encoding
		in, want string
		fault    int64 // the offset of the first malformed character, or 0
	}{
		{little, "\xff\xfea\x00\x3c\xd8\x4e\xdf", "\ufeffa🍎", 0},
		{big, "\x00a\xff\xfd\xff\xfd\x00b", "a\ufffd\ufffdb", 0},
		{big, strings.Repeat("\xff\xfd", 5000) + "\xdc\x00", strings.Repeat("\ufffd", 5000) + "\xff", 10000},
		{little, long + "\x3c\xd8\x4e\xdf\x4e\xdfb\x00", strings.Repeat("a", 2047) + "🍎\xffb", 4098},
		{little, "a\x00\x3c\xd8b\x00\x3c\xd8", "a\xffb\xff", 2},
		{big, "\x00a\x00", "a\xff", 2},
		{utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), "\x00\x00\xff\xfd\x00\x11\x00\x00\x00\x00\xd8\x00\x00\x00\x00b\x00", "\ufffd\xff\xffb\xff", 4},
	} {
		for _, split := range []func(io.Reader) io.Reader{iotest.OneByteReader, iotest.DataErrReader, iotest.HalfReader} {
			if got, err := io.ReadAll(Reader(split(strings.NewReader(c.in)), c.encoding)); string(got) != c.want || err != nil {
				t.Errorf("%.20q: got %.20q, %v", c.in, got, err)
			}
			var fault int64
			got, err := io.ReadAll(StrictReader(split(strings.NewReader(c.in)), c.encoding, func(offset int64) error {
				fault = offset
				return errors.New("malformed")
			}))
			if want, _, bad := strings.Cut(c.want, "\xff"); string(got) != want || fault != c.fault || bad != (err != nil) {
				t.Errorf("%.20q, strictly: got %.20q, %v", c.in, got, err)
			}
		}
	}
}

func TestLatin1(t *testing.T) {
	got, err := io.ReadAll(Latin1(strings.NewReader(strings.Repeat("a\x80\x81\x9d\xe9", 2000))))
	if string(got) != strings.Repeat("a€\u0081\u009dé", 2000) || err != nil {
		t.Errorf("got %.20q, %v", got, err)
	}
}

type stuckReader struct{}

func (stuckReader) Read([]byte) (int, error) { return 0, nil }

func TestStuckReader(t *testing.T) {
	if _, err := io.ReadAll(Latin1(stuckReader{})); err != io.ErrNoProgress {
		t.Errorf("got %v", err)
	}
}
