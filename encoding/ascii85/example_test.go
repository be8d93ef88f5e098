package ascii85_test

import (
	"bytes"
	"fmt"
	"io"

	"github.com/brisk-go/brisk/encoding/ascii85"
)

func Example() {
	data := []byte("Man \x00\x00\x00\x00.")
	text := make([]byte, ascii85.MaxEncodedLen(len(data)))
	text = text[:ascii85.Encode(text, data)]
	fmt.Printf("%s\n", text)

	back, err := io.ReadAll(ascii85.NewDecoder(bytes.NewReader(text)))
	fmt.Printf("%q, %v\n", back, err)
	// Output:
	// 9jqo^z/c
	// "Man \x00\x00\x00\x00.", <nil>
}
