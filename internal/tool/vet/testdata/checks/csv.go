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
