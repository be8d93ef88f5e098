// Package msgpack tests brisk's MessagePack against msgpack-test-suite, vmihailenco/msgpack and tinylib/msgp.
package msgpack

import "time"

//go:generate go run github.com/tinylib/msgp@v1.6.5 -io=false -tests=false -unexported
//msgp:tag msgpack
//msgp:newtime
//msgp:timezone utc

// A record has each sort of field that tinylib/msgp generates code for.
type record struct {
	Bool     bool              `msgpack:"bool"`
	Int8     int8              `msgpack:"int8"`
	Int32    int32             `msgpack:"int32"`
	Int64    int64             `msgpack:"int64,omitempty"`
	Uint16   uint16            `msgpack:"uint16"`
	Uint64   uint64            `msgpack:"uint64"`
	Float32  float32           `msgpack:"float32"`
	Float64  float64           `msgpack:"float64"`
	Text     string            `msgpack:"text,omitempty"`
	Bytes    []byte            `msgpack:"bytes,allownil"`
	Digest   [4]byte           `msgpack:"digest"`
	Time     time.Time         `msgpack:"time"`
	Pointer  *int              `msgpack:"pointer"`
	Labels   map[string]string `msgpack:"labels,allownil"`
	Pairs    []pair            `msgpack:"pairs,allownil"`
	Children []*record         `msgpack:"children,allownil"`
}

type pair struct {
	Name  string
	Value int
}

//msgp:tuple size
//msgp:shim transit as:int64 using:transitToSeconds/secondsToTransit

// A shipment has a form in generated code that its fields don't tell.
type shipment struct {
	OrderID int `json:"order_id"`
	Size    size
	Transit transit
}

type size struct{ W, H int }

type transit time.Duration

func transitToSeconds(t transit) int64 { return int64(t) / 1e9 }
func secondsToTransit(n int64) transit { return transit(n * 1e9) }
