package protobuf_test

import (
	"encoding/binary"
	"encoding/hex"
	"errors"
	"flag"
	"reflect"
	"strings"
	"testing"

	"github.com/brisk-go/brisk/encoding/protobuf"
)

var (
	scale  = flag.Int("scale", 1, "multiplies the number of random values")
	sorted = protobuf.Config{}.WithSortedKeys(true)
)

func rounds(n int) int {
	if testing.Short() {
		return n / 30
	}
	return n * *scale
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// wire reads hex digits, which spaces may group.
func wire(digits string) []byte { return must(hex.DecodeString(strings.ReplaceAll(digits, " ", ""))) }

// nest puts message in a record with the given tag.
func nest(tag byte, message []byte) []byte {
	return append(binary.AppendUvarint([]byte{tag}, uint64(len(message))), message...)
}

// one is a message of one field.
type one[T any] struct {
	V T `json:"v" proto:"1"`
}

// fresh returns a pointer to a zero value of v's type.
func fresh(v any) any { return reflect.New(reflect.TypeOf(v)).Interface() }

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got the error %.300v; want one with %q", err, part)
		}
	}
}

func decodeError(t *testing.T, err error) *protobuf.DecodeError {
	t.Helper()
	fault, ok := errors.AsType[*protobuf.DecodeError](err)
	if !ok {
		t.Fatalf("got %v; want a DecodeError", err)
	}
	return fault
}
