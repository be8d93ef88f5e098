package csv_test

import (
	"bufio"
	"bytes"
	"cmp"
	stdcsv "encoding/csv"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/csv"
)

// A shape is a kind of file, and a way to read it.
type shape struct {
	name        string
	size        int    // of the file, at least
	width, cell int    // the cells of a record, and their mean length
	quoted      int    // one in so many cells, if not 0
	extra       string // is among the letters of the cells
	before, end string // each cell; each record, if not LF
	comma       rune
	lazy, trim  bool
	read        int  // the most that the source gives at once
	buffer      bool // the source is the caller's own bufio.Reader
}

var shapes = []shape{
	{name: "short", width: 10, cell: 6},
	{name: "short-crlf", width: 10, cell: 6, end: "\r\n"},
	{name: "short-bufio", width: 10, cell: 6, buffer: true},
	{name: "mixed", width: 10, cell: 12, quoted: 20},
	{name: "digits", width: 20, cell: 1},
	{name: "narrow", width: 1, cell: 8},
	{name: "narrow-bufio", width: 1, cell: 8, buffer: true},
	{name: "three", width: 3, cell: 6},
	{name: "wide", width: 1000, cell: 6},
	{name: "very-wide", width: 20000, cell: 6},
	{name: "quoted", width: 10, cell: 8, quoted: 1},
	{name: "prose", width: 3, cell: 100, quoted: 1, extra: ",,\"\n"},
	{name: "cells-200", width: 2, cell: 200},
	{name: "cells-2k", width: 2, cell: 2000},
	{name: "cells-2k-quoted", width: 2, cell: 2000, quoted: 1, extra: ",\"\n"},
	{name: "cells-200k", width: 2, cell: 200000},
	{name: "blank-lines", width: 5, cell: 6, end: "\n\n"},
	{name: "trimmed", width: 10, cell: 6, before: " ", trim: true},
	{name: "lazy", width: 10, cell: 20, before: "x", extra: `"`, lazy: true},
	{name: "malformed", width: 10, cell: 6, end: "x\"\n"},
	{name: "wide-comma", width: 10, cell: 6, comma: '§'},
	{name: "one-row", size: 1, width: 5, cell: 6},
	{name: "tiny", size: 100, width: 5, cell: 6},
	{name: "small", size: 2000, width: 5, cell: 6},
	{name: "reads-of-1", size: 1 << 16, width: 10, cell: 6, read: 1},
	{name: "reads-of-16", width: 10, cell: 6, read: 16},
	{name: "reads-of-16-narrow", width: 2, cell: 6, read: 16},
	{name: "reads-of-100", width: 10, cell: 6, read: 100},
	{name: "reads-of-100-prose", width: 5, cell: 60, quoted: 1, extra: ",,\"\n", read: 100},
}

func (s shape) file() []byte {
	r := rand.New(rand.NewPCG(1, 2))
	letters := strings.Repeat("etaoinshrdlu", 10) + s.extra
	var file []byte
	for len(file) < cmp.Or(s.size, 1<<19) {
		cells := make([]string, s.width)
		for i := range cells {
			cell := make([]byte, 1+r.IntN(2*s.cell-1))
			for k := range cell {
				cell[k] = letters[r.IntN(len(letters))]
			}
			cells[i] = s.before + string(cell)
			if s.quoted > 0 && r.IntN(s.quoted) == 0 {
				cells[i] = `"` + strings.ReplaceAll(cells[i], `"`, `""`) + `"`
			}
		}
		file = append(file, strings.Join(cells, string(cmp.Or(s.comma, ',')))+cmp.Or(s.end, "\n")...)
	}
	return file
}

type smallReads struct {
	io.Reader
	most int
}

func (r smallReads) Read(p []byte) (int, error) { return r.Reader.Read(p[:min(len(p), r.most)]) }

func (s shape) open(file []byte) io.Reader {
	switch src := bytes.NewReader(file); {
	case s.read > 0:
		return smallReads{src, s.read}
	case s.buffer:
		return bufio.NewReader(src)
	default:
		return src
	}
}

// BenchmarkShapes reports how many times as fast as the standard Reader this one is. The two take turns.
func BenchmarkShapes(b *testing.B) {
	defer runtime.KeepAlive(make([]byte, 16<<20)) // stands for a program's own heap
	for _, s := range shapes {
		for _, mode := range []string{"new", "reuse"} {
			b.Run(s.name+"/"+mode, func(b *testing.B) {
				file, comma, reuse := s.file(), cmp.Or(s.comma, ','), mode == "reuse"
				timeOf := func(open func() func() ([]string, error)) time.Duration {
					start := time.Now()
					for range 1 + 1<<14/len(file) {
						read := open()
						for _, err := read(); err != io.EOF; _, err = read() {
						}
					}
					return time.Since(start)
				}
				ours := func() func() ([]string, error) {
					r := csv.NewReader(s.open(file))
					r.Comma, r.LazyQuotes, r.TrimLeadingSpace, r.ReuseRecord = comma, s.lazy, s.trim, reuse
					return r.Read
				}
				theirs := func() func() ([]string, error) {
					r := stdcsv.NewReader(s.open(file))
					r.Comma, r.LazyQuotes, r.TrimLeadingSpace, r.ReuseRecord = comma, s.lazy, s.trim, reuse
					return r.Read
				}
				// The order is random, or the collector may fall into step with one of them.
				var times [2]time.Duration
				for b.Loop() {
					for _, i := range rand.Perm(len(times)) {
						times[i] += timeOf([]func() func() ([]string, error){ours, theirs}[i])
					}
				}
				b.ReportMetric(float64(times[1])/float64(times[0]), "lead")
				b.ReportMetric(0, "ns/op")
			})
		}
	}
}
