package main

import (
	"encoding/json"
	"errors"
	"io"
	"math/bits"
	"slices"

	goccy "github.com/goccy/go-json"

	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// A row is some work that any number of goroutines can do at once.
type row struct {
	name     string
	messages int
	// worker is called by each goroutine, so that what it writes to comes from its own processor's
	// memory, and shares no cache line with the other's.
	worker func() call
}

// A call handles message i. It returns what the compiler could otherwise keep off the heap.
type call func(i int) (any, error)

type codec struct {
	name      string
	marshal   func(any) ([]byte, error)
	append    func([]byte, any) ([]byte, error)
	unmarshal func([]byte, any) error
	valid     func([]byte) bool // nil if it has no such call
}

var codecs = []codec{
	{"brisk", briskjson.Marshal, briskjson.Append, briskjson.Unmarshal, briskjson.Valid},
	{"goccy", goccy.Marshal, goccyAppend, goccy.Unmarshal, goccy.Valid},
	{"msgpack", msgpack.Marshal, msgpack.Append, msgpack.Unmarshal, nil},
	{"protobuf", protobuf.Marshal, protobuf.Append, protobuf.Unmarshal, nil},
}

// goccyAppend is the nearest that goccy has: it encodes into a pooled buffer, and allocates no result.
func goccyAppend(dst []byte, v any) ([]byte, error) {
	return dst, goccy.NewEncoder(io.Discard).Encode(v)
}

var messages = []string{"tick", "medium", "large"}

func allRows() ([]row, error) {
	rows := []row{
		{"control/arithmetic", 256, stateless(arithmetic)},
		{"control/allocation", 256, stateless(allocation)},
	}
	service := workload.Service()
	for _, c := range codecs {
		for _, w := range service {
			if !slices.Contains(messages, w.Name) {
				continue
			}
			more, err := c.rows(w)
			if err != nil {
				return nil, err
			}
			rows = append(rows, more...)
		}
	}
	return rows, nil
}

func stateless(c call) func() call { return func() call { return c } }

var errWrong = errors.New("wrong result")

// arithmetic runs four independent chains. They keep a core busy, as a codec does, so that two
// threads of one core gain less than two cores would.
func arithmetic(i int) (any, error) {
	a, b, c, d := uint64(i), uint64(1), uint64(2), uint64(3)
	mix := func(x uint64) uint64 { return bits.RotateLeft64(x, 7) ^ (x + 0x9e3779b9) }
	for range 200 {
		a, b, c, d = mix(a), mix(b), mix(c), mix(d)
	}
	if a|b|c|d == 0 {
		return nil, errWrong
	}
	return nil, nil
}

// allocation makes what decoding does: a struct with pointers, and a block without.
func allocation(int) (any, error) {
	return &workload.Large{Signature: make([]byte, 256)}, nil
}

func (c codec) rows(w workload.Workload) ([]row, error) {
	values, wire := make([]any, len(w.Messages)), make([][]byte, len(w.Messages))
	for i, message := range w.Messages {
		values[i] = w.New()
		err := json.Unmarshal(message, values[i])
		if err == nil {
			wire[i], err = c.marshal(values[i])
		}
		if err != nil {
			return nil, err
		}
	}
	var rows []row
	add := func(operation string, worker func() call) {
		rows = append(rows, row{c.name + "/" + operation + "/" + w.Name, len(values), worker})
	}
	add("marshal", stateless(func(i int) (any, error) {
		_, err := c.marshal(values[i])
		return nil, err
	}))
	add("append", func() call {
		buffer := make([]byte, 0, 16<<10) // more than any message needs
		return func(i int) (any, error) {
			_, err := c.append(buffer, values[i])
			return nil, err
		}
	})
	add("unmarshal", stateless(func(i int) (any, error) {
		v := w.New()
		return v, c.unmarshal(wire[i], v)
	}))
	add("reuse", func() call {
		target := w.New()
		return func(i int) (any, error) { return target, c.unmarshal(wire[i], target) }
	})
	if c.valid != nil {
		add("valid", stateless(func(i int) (any, error) {
			if !c.valid(wire[i]) {
				return nil, errWrong
			}
			return nil, nil
		}))
	}
	return rows, nil
}
