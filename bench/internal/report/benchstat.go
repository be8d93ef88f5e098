package report

import (
	"fmt"
	"runtime"
	"strings"

	"github.com/brisk-go/brisk/bench/internal/measure"
)

// benchstatLegend has the keys by which benchstat tells runs on different platforms apart.
const benchstatLegend = "goos: " + runtime.GOOS + "\ngoarch: " + runtime.GOARCH

// benchstatLines returns a line in Go's benchmark format for each round of each library that has a time.
// The library is a key of the name, so that "benchstat -col /lib" gives each one a column.
func benchstatLines(suite measure.Suite, line Line) string {
	var lines []string
	for _, score := range line.Scores {
		if score.Err != nil {
			continue
		}
		name := fmt.Sprintf("BenchmarkSuite/%s/%s/lib=%s", suite.Name, line.Name, strings.ReplaceAll(score.Library, "/", "_"))
		name = strings.ReplaceAll(name, " ", "_")
		if score.Differs {
			lines = append(lines, fmt.Sprintf("%s %s: the result of %s differs", differsMark, line.Name, score.Library))
		}
		for _, round := range score.Rounds {
			megabytesPerSecond := 1e3 * float64(line.Size) / round.Nanoseconds
			lines = append(lines, fmt.Sprintf("%s\t%d\t%.1f ns/op\t%.2f MB/s\t%.0f B/op\t%.2f allocs/op",
				name, round.Calls, round.Nanoseconds, megabytesPerSecond, round.Bytes, round.Allocs))
		}
	}
	return strings.Join(lines, "\n")
}
