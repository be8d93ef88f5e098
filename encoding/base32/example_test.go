package base32_test

import (
	"fmt"

	"github.com/brisk-go/brisk/encoding/base32"
)

func Example() {
	fmt.Println(base32.StdEncoding.EncodeToString([]byte("brisk!")))

	lower := base32.NewEncoding("abcdefghijklmnopqrstuvwxyz234567").WithPadding(base32.NoPadding)
	data, err := lower.DecodeString("mjzgs43lee")
	fmt.Printf("%q, %v\n", data, err)
	// Output:
	// MJZGS43LEE======
	// "brisk!", <nil>
}
