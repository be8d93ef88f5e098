package binary_test

import (
	"bytes"
	std "encoding/binary"
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"testing"
	"unsafe"

	"github.com/brisk-go/brisk/encoding/binary"
	"github.com/brisk-go/brisk/internal/test/guardtest"
)

const guardedSize = 4096

// edges are the two ways to lay n bytes against a guard page.
var edges = []func(guarded []byte, n int) []byte{
	func(guarded []byte, n int) []byte { return guarded[:n:n] },
	func(guarded []byte, n int) []byte { return guarded[len(guarded)-n:] },
}

// The assembly moves whole words, so both a value and its bytes are put where one byte more would fault.
func TestBetweenGuardPages(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	forValues, forBytes := guardtest.Bytes(t, guardedSize), guardtest.Bytes(t, guardedSize)
	tried := 0
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 0))
		typ, order := randomType(r, 2), pick(r, orders[:2]...)
		want := reflect.New(typ)
		size := std.Size(want.Interface())
		if size <= 0 || typ.Size() > guardedSize || !isDecodable(want.Interface(), size) {
			continue
		}
		tried++
		input := noise(r, nil, size)
		_, _ = std.Decode(input, order, want.Interface()) // isDecodable has tried it
		output, _ := std.Append(nil, order, want.Interface())

		for _, edge := range edges {
			memory, buf := edge(forValues, int(typ.Size())), edge(forBytes, size)
			value := reflect.NewAt(typ, unsafe.Pointer(&memory[0])).Interface()
			clear(memory)
			copy(buf, input)
			_, decodeErr := binary.Decode(buf, order, value)
			clear(buf)
			_, encodeErr := binary.Encode(buf, order, value)
			if decodeErr != nil || encodeErr != nil || !bytes.Equal(buf, output) {
				t.Fatalf("seed %d: %v in %v: got %x, %v, %v; want %x", seed, typ, order, buf, decodeErr, encodeErr, output)
			}
		}
	}
	if tried < 500 {
		t.Errorf("only %d types were tried", tried)
	}
}

// isDecodable leaves out the types with unexported fields, on which the standard package panics.
func isDecodable(pointer any, size int) (ok bool) {
	defer func() { _ = recover() }()
	_, err := std.Decode(make([]byte, size), std.BigEndian, pointer)
	return err == nil
}
