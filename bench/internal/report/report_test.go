package report

import (
	"encoding/xml"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

func exampleResults() Results {
	libraries := []string{"std", "<peer>", "brisk"}
	line := func(name string, times ...float64) Line {
		l := Line{Name: "decode/" + name, Operation: "decode", Size: 10}
		for i, library := range libraries {
			l.Scores = append(l.Scores, measure.Score{Library: library, Nanoseconds: times[i]})
		}
		return l
	}
	lines := []Line{line("a", 800, 400, 100), line("b", 200, 100, 100), line("c", 200, 1, 100)}
	lines[1].Scores[1].Differs = true
	lines[2].Scores[1].Err = errors.New("unsupported")
	return Results{measure.Suite{Name: "core", Subject: "brisk", Baseline: "std", Libraries: libraries}, lines}
}

func TestBenchstatLines(t *testing.T) {
	results := exampleResults()
	line := results.Lines[2]
	for i := range line.Scores {
		line.Scores[i].Rounds = []measure.Round{{Calls: 5, Nanoseconds: 200, Allocs: 1.5, Bytes: 64}}
	}
	line.Scores[2].Library = "json/v2 fast"
	const figures = "\t5\t200.0 ns/op\t50.00 MB/s\t64 B/op\t1.50 allocs/op"
	want := "BenchmarkSuite/core/decode/c/lib=std" + figures + "\nBenchmarkSuite/core/decode/c/lib=json_v2_fast" + figures
	if got := (Table{Benchstat: true}).Line(results.Suite, line); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestVerdict(t *testing.T) {
	results := exampleResults()
	results.Lines[0].Scores[2].Differs = true
	want := "core: mean lead 2.00 (decode 2.00), worst 1.00 (decode/b), on 3 rows; 1 rows wrong"
	if got := results.Verdict(); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMarkdown(t *testing.T) {
	results, table := exampleResults(), Table{Markdown: true}
	got := table.Heading(results.Suite)
	for _, line := range results.Lines {
		got += "\n" + table.Line(results.Suite, line)
	}
	const want = `
| row | bytes | std | <peer> | brisk | lead |
|---|--:|--:|--:|--:|--:|
| decode/a | 10 | 800 | 400 | 100 | 4.00 |
| decode/b | 10 | 200 | 100! | 100 | 1.00 |
| decode/c | 10 | 200 | fails | 100 | 2.00 |`
	if !strings.HasSuffix(got, want) {
		t.Errorf("got:\n%s\nwant it to end with:%s", got, want)
	}
}

func TestChartIsWellFormed(t *testing.T) {
	const caption = `R&D "CPU" <2 GHz>`
	svg, err := Chart("a < b", []Results{exampleResults()}, caption)
	if err != nil {
		t.Fatal(err)
	}
	var image struct {
		XMLName xml.Name `xml:"http://www.w3.org/2000/svg svg"`
		Texts   []string `xml:"text"`
	}
	if err := xml.Unmarshal(svg, &image); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"a < b", caption, "core: decode (2 rows)", "<peer>", "4.0×", "2.0× *", "1.0×"} {
		if !slices.Contains(image.Texts, want) {
			t.Errorf("no text %q among %q", want, image.Texts)
		}
	}
}

func TestChartNeedsABaseline(t *testing.T) {
	aside := exampleResults()
	aside.Baseline = ""
	if _, err := Chart("", []Results{aside}); err == nil {
		t.Error("got a chart of nothing")
	}
}
