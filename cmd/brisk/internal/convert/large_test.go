package convert

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

// table returns an array of at least the given size, whose last record brings a new key.
func table(size int) string {
	var b strings.Builder
	for i := 0; b.Len() < size; i++ {
		fmt.Fprintf(&b, `{"id":%d,"text":"x%s\n","late":null},`, i, strings.Repeat("é€😀", i%200))
	}
	return "[" + b.String() + `{"id":-1,"text":"x","late":true}]` + "\n"
}

func TestSpooledRoundTrips(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	input := table(spoolMemory * 5 / 4)
	for _, format := range []Format{CSV, Msgpack} {
		middle := mustConvert(t, input, Options{To: format})
		if mustConvert(t, middle, Options{To: JSON, Infer: true}) != input {
			t.Errorf("the table has changed by way of %s", format)
		}
	}
	if left, err := os.ReadDir(os.TempDir()); len(left) > 0 || err != nil {
		t.Errorf("left behind: %v, %v", left, err)
	}
	t.Setenv("TMPDIR", filepath.Join(os.TempDir(), "missing"))
	if _, err := convert(input, toCSV); runtime.GOOS != "windows" && !strings.Contains(fmt.Sprint(err), "TMPDIR") {
		t.Errorf("with no folder to spool to: got %v", err)
	}
}

func TestLongValues(t *testing.T) {
	if testing.Short() {
		t.Skip("takes megabytes")
	}
	text := `"` + strings.Repeat(`é€😀\"x`, spoolMemory/8) + `"`
	counted := "[" + strings.Repeat("0,", 1<<16) + "0]"
	input := `{"a":[` + text + `],"b":` + counted + "}\n"
	twice := mustConvert(t, input+input, Options{From: NDJSON, To: MsgpackSeq})
	if mustConvert(t, twice, toNDJSON) != input+input {
		t.Error("the values have changed")
	}
	small := Options{To: CSV, ReadCSV: csvfile.ReadOptions{Limits: brisk.Limits{MaxBytes: 1 << 20}}}
	if _, err := convert(input, small); !strings.Contains(fmt.Sprint(err), "--max-row-mib") {
		t.Errorf("a long row: got %v", err)
	}
}

func TestSecondValueBeyondLookahead(t *testing.T) {
	if testing.Short() {
		t.Skip("takes megabytes")
	}
	gap := strings.Repeat(" ", 2*lookahead)
	if got := mustConvert(t, "{"+gap+"}[1]", toNDJSON); got != "{}\n[1]\n" {
		t.Errorf("got %q", got)
	}
	for input, o := range map[string]Options{"{" + gap + "}{}": toJSON, "[1" + gap + "][2]": toNDJSON} {
		if _, err := convert(input, o); !strings.Contains(fmt.Sprint(err), "use --from ndjson") {
			t.Errorf("to %s: got %v", o.To, err)
		}
	}
}

func TestInferredTypeHoldsBeyondLookahead(t *testing.T) {
	if testing.Short() {
		t.Skip("takes megabytes")
	}
	input := "id,note\n" + strings.Repeat("1,"+strings.Repeat("x", 1000)+"\n", 1200) + "A7,x\n"
	if _, err := convert(input, inferring); !strings.Contains(fmt.Sprint(err), `row 1202, column 1 ("id"): expected a number like those far above it, found "A7" (see --text`) {
		t.Errorf("got %v", err)
	}
}

func TestAllocationsDoNotGrowWithInput(t *testing.T) {
	if testing.Short() {
		t.Skip("takes megabytes")
	}
	const record = `{"id":12,"price":0.30000000000000004,"tags":["a\n",{"b":null}]}` + "\n"
	formats := []Format{NDJSON, CSV, MsgpackSeq}
	for _, from := range formats {
		for _, to := range formats {
			allocations := func(records int) float64 {
				input := mustConvert(t, strings.Repeat(record, records), Options{To: from})
				return testing.AllocsPerRun(1, func() {
					if _, err := Run(io.Discard, strings.NewReader(input), Options{From: from, To: to}); err != nil {
						t.Fatal(err)
					}
				})
			}
			if few, many := allocations(300), allocations(3000); many > few+100 {
				t.Errorf("%s to %s: %v allocations, and %v for ten times as much", from, to, few, many)
			}
		}
	}
}
