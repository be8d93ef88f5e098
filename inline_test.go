package brisk_test

import (
	"maps"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// mustInline lists, by package, the functions that run for nearly every token or value. A small edit
// can take one past the compiler's budget, which slows everything and fails no other test.
// To see what one costs, build its package with -gcflags=-m=2.
var mustInline = map[string]string{
	"internal/base/mem": `Load8 Load16 Load32 Load64 Store8 Store16 Store32 Store64 Put Copy32 Bytes String AsString
		BytesData StringData Distance Box Unbox Wasteful Oversized Fit (*Type).Pointer
		(*Allocator).FitsShort (*Allocator).Short (*Allocator).Release (*Slabs).Release`,
	"internal/base/number": `PutSmall digits8 putDigits nonDigits eightDigits firstDigits withSign`,
	"internal/base/simd":   `AVX2 vectorized gatherHighs putEscape (*Escapes).special`,
	"internal/json/jsonscan": `nextBit IsFalse
		(*Text).At (*Text).Peek (*Text).Stop (*Text).EndsAt (*Text).Bytes (*Text).String (*Text).Release`,
	"internal/json/jsondec": `Flags.has (*decoder).enter (*decoder).leave (*decoder).boxFloat (*nameKey).matches (*field).next`,
	"internal/json/jsonenc": `PlansFor exactCopy firstPresent putBool putComma putEmpty putNull (*op).at (*frame).next
		(*encoder).encode (*encoder).fits (*encoder).output (*encoder).reserve (*encoder).used (*knownKey).put`,
}

func TestHotFunctionsInline(t *testing.T) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		t.Skip("loads and bit counts cost more of the budget here")
	}
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	args := []string{"build", "-gcflags=-m"}
	for _, folder := range slices.Sorted(maps.Keys(mustInline)) {
		args = append(args, "./"+folder)
	}
	out, err := exec.Command("go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	inlinable := map[string][]string{}
	var current string // the paths of files won't do, as cached output has them relative to another folder
	for line := range strings.SplitSeq(string(out), "\n") {
		if folder, ok := strings.CutPrefix(line, "# "+module+"/"); ok {
			current = folder
		} else if _, name, ok := strings.Cut(line, ": can inline "); ok {
			inlinable[current] = append(inlinable[current], name)
		}
	}
	for folder, names := range mustInline {
		for name := range strings.FieldsSeq(names) {
			if !slices.Contains(inlinable[folder], name) {
				t.Errorf("%s: %s can't be inlined, or is gone", folder, name)
			}
		}
	}
}
