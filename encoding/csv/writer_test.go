package csv_test

import (
	"bufio"
	"bytes"
	stdcsv "encoding/csv"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/internal/json/jsontest"
)

// A disk fails once it is full.
type disk struct {
	data []byte
	size int
}

func (d *disk) Write(p []byte) (int, error) {
	n := min(len(p), d.size-len(d.data))
	if d.data = append(d.data, p[:n]...); n < len(p) {
		return n, jsontest.ErrIO
	}
	return n, nil
}

const bufferSize = 4096 // bufio's default

// writtenSize returns the length of the line that a writer with like's settings makes of record.
func writtenSize(record []string, like *stdcsv.Writer) int {
	var line bytes.Buffer
	w := stdcsv.NewWriter(&line)
	w.Comma, w.UseCRLF = like.Comma, like.UseCRLF
	_ = w.WriteAll([][]string{record}) // a bad Comma writes nothing
	return line.Len()
}

// compareWriters writes records with both packages, in a way that seed decides.
func compareWriters(t *testing.T, records [][]string, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 0))
	ourDisk := disk{size: pick(r, 1<<30, 1<<30, r.IntN(100), r.IntN(20000))}
	theirDisk := ourDisk
	var ourOutput, theirOutput io.Writer = &ourDisk, &theirDisk
	if r.IntN(4) == 0 { // Flush must flush the caller's buffer too
		ourOutput, theirOutput = bufio.NewWriter(ourOutput), bufio.NewWriter(theirOutput)
	}
	ours, theirs := csv.NewWriter(ourOutput), stdcsv.NewWriter(theirOutput)
	ours.Comma, ours.UseCRLF = randomComma(r), r.IntN(2) == 0
	theirs.Comma, theirs.UseCRLF = ours.Comma, ours.UseCRLF
	compare := func(step string, got, want error) {
		if got != want || ours.Error() != theirs.Error() || !bytes.Equal(ourDisk.data, theirDisk.data) {
			t.Fatalf("seed %d, %s: got %.300q, %v; want %.300q, %v", seed, step, ourDisk.data, got, theirDisk.data, want)
		}
	}
	some := r.IntN(len(records) + 1)
	for _, record := range records[:some] {
		// Where the buffer is cut differs for a record larger than it, and around a wide comma.
		got, want := ours.Write(record), theirs.Write(record)
		cutApart := writtenSize(record, theirs) > bufferSize || ours.Comma > unicode.MaxASCII
		if !cutApart {
			compare("Write", got, want)
		}
		if cutApart || r.IntN(len(records)) == 0 {
			ours.Flush()
			theirs.Flush()
			compare("Flush", nil, nil)
		}
	}
	compare("WriteAll", ours.WriteAll(records[some:]), theirs.WriteAll(records[some:]))
}

func TestWriterMatchesStandard(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range rounds(3000) {
		compareWriters(t, randomRecords(r, 1+r.IntN(4)+round%50/49*600), r.Uint64())
	}
	var spaces []string
	for c := range rune(0x3100) {
		if unicode.IsSpace(c) {
			spaces = append(spaces, string(c), string(c+1))
		}
	}
	for seed := range uint64(10) {
		compareWriters(t, [][]string{spaces}, seed)
	}
}

func TestWriterAroundBufferSize(t *testing.T) {
	for field, written := range map[string]int{"": len(","), `"`: len(`"""",`), "\n": len("\"\r\n\",")} {
		for n := bufferSize/written - 2; n <= bufferSize/written+2; n++ {
			record := slices.Repeat([]string{field}, n)
			for seed := range uint64(20) {
				compareWriters(t, [][]string{record, record, {"a"}, record}, seed)
			}
		}
	}
}

func FuzzWriter(f *testing.F) {
	f.Add("a\x01b,c\x01\x02 d\x01\"e\"\r\n\x01\\.\x01€", uint64(1))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		var records [][]string
		for record := range strings.SplitSeq(text, "\x02") {
			records = append(records, strings.Split(record, "\x01"))
		}
		compareWriters(t, records, seed)
	})
}
