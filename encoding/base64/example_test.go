package base64_test

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/brisk-go/brisk/encoding/base64"
)

func Example() {
	fmt.Println(base64.StdEncoding.EncodeToString([]byte("ready?")))
	link := base64.RawURLEncoding.AppendEncode([]byte("/orders?after="), []byte("ready?!"))
	fmt.Printf("%s\n", link)

	data, err := base64.StdEncoding.DecodeString("cmVh\r\nZH!/")
	fmt.Printf("%q, %v\n", data, err)
	// Output:
	// cmVhZHk/
	// /orders?after=cmVhZHk_IQ
	// "rea", illegal base64 data at input byte 8
}

func ExampleNewEncoder() {
	w := base64.NewEncoder(base64.StdEncoding, os.Stdout)
	if _, err := io.WriteString(w, "brisk"); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: YnJpc2s=
}
