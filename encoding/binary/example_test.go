package binary_test

import (
	"fmt"
	"log"

	"github.com/brisk-go/brisk/encoding/binary"
)

func ExampleDecode() {
	var frame struct {
		Kind   uint8
		_      uint8
		Length uint16
	}
	n, err := binary.Decode([]byte{7, 0, 1, 0, 'h', 'i'}, binary.BigEndian, &frame)
	fmt.Println(frame.Kind, frame.Length, n, err)
	// Output: 7 256 4 <nil>
}

func ExampleCodec() {
	type Point struct{ X, Y int16 }
	points, err := binary.NewCodec[Point](binary.LittleEndian)
	if err != nil {
		log.Fatal(err)
	}
	buf := points.Append(nil, &Point{1, -1})

	var p Point
	if _, err := points.Decode(buf, &p); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("% x is %v\n", buf, p)
	// Output: 01 00 ff ff is {1 -1}
}
