package checks

import (
	"bufio"
	"encoding/csv"
	"io"

	fast "github.com/brisk-go/brisk/encoding/csv"
)

func Flushes(rows [][]string, live chan []string) {
	w := fast.NewWriter(out)
	for _, row := range rows {
		w.Write(row)
		w.Flush() // want csvrows flush once
	}

	for i, row := range rows {
		if w.Write(row); i%100 == 0 {
			w.Flush()
		}
	}
	for row := range live {
		w.Write(row)
		w.Flush()
	}
}

func Kept(in io.Reader) (rows [][]string, cells []string) {
	r := csv.NewReader(in)
	r.ReuseRecord = true
	header, _ := r.Read()
	for range 10 {
		record, _ := r.Read()
		cells = append(cells, record...)
		rows = append(rows, record) // want csvrows slices.Clone
	}
	return rows, append(cells, header[0]) // want csvrows slices.Clone
}

func NoReuse(in io.Reader) (rows [][]string) {
	r := csv.NewReader(in)
	for range 10 {
		record, _ := r.Read() // want csvrows set ReuseRecord
		text = record[0]
	}

	keeper := csv.NewReader(in)
	for range 10 {
		record, _ := keeper.Read()
		rows = append(rows, record)
	}
	reuser := csv.NewReader(in)
	reuser.ReuseRecord = true
	for range 10 {
		record, _ := reuser.Read()
		text = record[0]
	}
	return rows
}

func Buffered(rows [][]string) {
	buffer := bufio.NewWriter(out) // want csvbufio
	defer buffer.Flush()
	shared := bufio.NewWriter(out)
	shared.WriteString("# a comment\n")
	a, b, c := csv.NewWriter(buffer), csv.NewWriter(shared), csv.NewWriter(bufio.NewWriterSize(out, 1<<20))
	for _, row := range rows {
		a.Write(row)
		b.Write(row)
		c.Write(row)
	}
}

func first(record []string) string { return record[0] }

func rest(record []string) []string { return record[1:] }

func ReadsWithHelpers(in io.Reader) (all [][]string) {
	r := csv.NewReader(in)
	for record, err := r.Read(); err == nil; record, err = r.Read() { // want csvrows set ReuseRecord
		text = first(record)
	}
	keeper := csv.NewReader(in)
	for record, err := keeper.Read(); err == nil; record, err = keeper.Read() {
		all = append(all, rest(record))
	}
	return all
}

func ReusesOneVariable(in io.Reader) {
	reused := csv.NewReader(in)
	reused.ReuseRecord = true
	for record, err := reused.Read(); err == nil; record, err = reused.Read() {
		text = record[0]
	}
}

func KeepsTheLast(in io.Reader) {
	r := csv.NewReader(in)
	r.ReuseRecord = true
	var last []string
	for {
		record, _ := r.Read()
		if last != nil && last[0] == record[0] {
			return
		}
		last = record // want csvrows overwrites
	}
}

func KeepsInAField(in io.Reader) {
	type row struct{ cells []string }
	var all []row
	r := csv.NewReader(in)
	r.ReuseRecord = true
	for range 10 {
		record, _ := r.Read()
		var brief, lasting row
		brief.cells = record
		text = brief.cells[0]
		lasting.cells = record[1:] // want csvrows overwrites
		all = append(all, lasting)
	}
}
