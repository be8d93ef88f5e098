package binary_test

import (
	std "encoding/binary"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/binary"
)

// These compile only if the types are the same, and not just alike.
var (
	_ *std.ByteOrder       = new(binary.ByteOrder)
	_ *std.AppendByteOrder = new(binary.AppendByteOrder)
	_                      = std.BigEndian == binary.BigEndian && std.LittleEndian == binary.LittleEndian && std.NativeEndian == binary.NativeEndian
)

func goCommand(t *testing.T, args ...string) string {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestHasTheToolchainsAPI(t *testing.T) {
	declaration := regexp.MustCompile(`(?m)^(func \w+\(.*|(?:type|var) \w+|\tMax\w+)`)
	have := goCommand(t, "doc", "-all", ".")
	found := declaration.FindAllString(goCommand(t, "doc", "-all", "encoding/binary"), -1)
	if len(found) < 22 {
		t.Fatalf("found only %q", found)
	}
	for _, d := range found {
		if d = strings.TrimPrefix(strings.TrimPrefix(d, "type "), "var "); !strings.Contains(have, d) {
			t.Errorf("missing: %s", d)
		}
	}
}

func TestForwardsInline(t *testing.T) {
	out := goCommand(t, "build", "-gcflags=-m", ".")
	for name := range strings.FieldsSeq(`Read Write Decode Encode Append Size
		AppendUvarint AppendVarint PutUvarint PutVarint Uvarint Varint ReadUvarint ReadVarint`) {
		if !strings.Contains(out, "can inline "+name+"\n") {
			t.Errorf("%s doesn't inline", name)
		}
	}
}
