// This program prints the same before and after it is fixed.
package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/csv"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
)

var inputs = []string{"", "a", "<é\xff%d>"}

func main() {
	for _, step := range []func(){copies, texts, rows, unfixable, hiddenUses, dotted} {
		step()
	}
}

func copies() {
	var all strings.Builder
	for _, input := range inputs {
		data, _ := json.Marshal(input)
		fmt.Fprint(os.Stdout, string(data))
		fmt.Printf("%d%% %s %q\n", 1, string(data), string(data))
		io.WriteString(&all, string(data))
	}
	fmt.Println(all.String())
}

func texts() {
	var buffer bytes.Buffer
	var line []byte
	for _, input := range inputs {
		os.Stdout.Write([]byte(base64.StdEncoding.EncodeToString([]byte(input))))
		sum := sha256.Sum256(line)
		line = append(line, hex.EncodeToString(sum[:])...)
		buffer.WriteString(base64.RawURLEncoding.EncodeToString([]byte(input)))
	}
	fmt.Println(line, buffer.String())
}

func rows() {
	r := csv.NewReader(strings.NewReader("x,y\n1,2\n3,4\n"))
	w := csv.NewWriter(bufio.NewWriter(os.Stdout))
	header, _ := r.Read()
	for {
		record, err := r.Read()
		if err != nil {
			break
		}
		w.Write([]string{header[0], record[0]})
	}
	w.Flush()
}

// The obvious change to each of these would alter the output, or lose a comment.
func unfixable() {
	for _, input := range inputs {
		data, _ := json.Marshal(input)
		os.Stdout.Write(data)

		overlap := append(make([]byte, 0, 64), input...)
		overlap = append(overlap[:0], hex.EncodeToString(overlap)...)
		fmt.Println(overlap)
	}
}

// The obvious change to each of these would break the build, or let a closure overwrite a record.
func hiddenUses() {
	var abstract interface{ Read() ([]string, error) } = csv.NewReader(strings.NewReader("1\n2\n"))
	for {
		record, err := abstract.Read()
		if err != nil {
			break
		}
		fmt.Println(record[0])
	}

	var r *csv.Reader
	skip := func() { r.Read() }
	r = csv.NewReader(strings.NewReader("1\n2\n3\n4\n"))
	for {
		record, err := r.Read()
		if err != nil {
			break
		}
		skip()
		fmt.Println(record[0])
	}
}
