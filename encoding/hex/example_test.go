package hex_test

import (
	"fmt"
	"log"
	"os"

	"github.com/brisk-go/brisk/encoding/hex"
)

func Example() {
	fmt.Printf("%s\n", hex.AppendEncode([]byte("trace="), []byte{0xc0, 0xff, 0xee}))

	data, err := hex.DecodeString("C0FFEG")
	fmt.Printf("%v, %v\n", data, err)
	// Output:
	// trace=c0ffee
	// [192 255], encoding/hex: invalid byte: U+0047 'G'
}

func ExampleDump() {
	fmt.Print(hex.Dump([]byte("brisk\n")))
	// Output: 00000000  62 72 69 73 6b 0a                                 |brisk.|
}

func ExampleDumper() {
	w := hex.Dumper(os.Stdout)
	if _, err := fmt.Fprint(w, 42); err != nil {
		log.Fatal(err)
	}
	if err := w.Close(); err != nil {
		log.Fatal(err)
	}
	// Output: 00000000  34 32                                             |42|
}
