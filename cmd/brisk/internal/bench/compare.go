package bench

import (
	"bytes"
	stdjson "encoding/json"
	"fmt"
	"reflect"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/simd"
)

type library struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

var (
	standard = library{stdjson.Marshal, stdjson.Unmarshal}
	brisk    = library{json.Marshal, json.Unmarshal}
)

// Tier returns the name of the code path that brisk has chosen for this processor.
func Tier() string { return simd.TierName() }

// A Result is what one operation costs in each library.
type Result struct {
	Operation       string  // "decode" or "encode"
	Size            float64 // mean bytes of JSON per message
	Standard, Brisk Cost
}

// Speedup returns how many times as fast as encoding/json brisk is.
func (r Result) Speedup() float64 { return r.Standard.Seconds / r.Brisk.Seconds }

// Compare times the decoding and the encoding of c, for about budget each.
// It returns an error instead if the libraries' results differ on any message.
func Compare(c Case, budget time.Duration) ([]Result, error) {
	values, encodedSize, err := verify(c, brisk)
	if err != nil {
		return nil, err
	}
	// The passes drop errors, since verify has made the same calls.
	decodeAll := func(lib library) {
		for _, message := range c.Messages {
			_ = lib.unmarshal(message, reflect.New(c.Type).Interface())
		}
	}
	encodeAll := func(lib library) {
		for _, value := range values {
			_, _ = lib.marshal(value)
		}
	}
	count := len(c.Messages)
	decode := Result{Operation: "decode", Size: float64(c.Size()) / float64(count)}
	encode := Result{Operation: "encode", Size: float64(encodedSize) / float64(count)}
	// Encoding goes first so that its values are not a load on the collector during decoding.
	encode.Standard, encode.Brisk = measure(encodeAll, count, budget)
	values = nil
	decode.Standard, decode.Brisk = measure(decodeAll, count, budget)
	return []Result{decode, encode}, nil
}

// verify checks lib against encoding/json on every message, in both directions.
// It returns the decoded values and the total size of their encodings.
func verify(c Case, lib library) (values []any, encodedSize int, err error) {
	for i, message := range c.Messages {
		value, encoded, err := verifyMessage(message, c.Type, lib)
		if err != nil {
			return nil, 0, fmt.Errorf("%s, value %d: %w", c.Name, i+1, err)
		}
		values = append(values, value)
		encodedSize += len(encoded)
	}
	return values, encodedSize, nil
}

func verifyMessage(message []byte, t reflect.Type, lib library) (value any, encoded []byte, err error) {
	value = reflect.New(t).Interface()
	if err := standard.unmarshal(message, value); err != nil {
		return nil, nil, fmt.Errorf("encoding/json cannot decode it: %w", err)
	}
	if encoded, err = standard.marshal(value); err != nil {
		return nil, nil, fmt.Errorf("encoding/json cannot encode it: %w", err)
	}

	gotValue := reflect.New(t).Interface()
	if err := lib.unmarshal(message, gotValue); err != nil {
		return nil, nil, mismatch("only brisk fails to decode it: %v", err)
	}
	if !reflect.DeepEqual(gotValue, value) {
		return nil, nil, mismatch("the decoded values differ")
	}
	gotEncoded, err := lib.marshal(value)
	if err != nil {
		return nil, nil, mismatch("only brisk fails to encode it: %v", err)
	}
	if !bytes.Equal(gotEncoded, encoded) {
		at := commonPrefixLength(gotEncoded, encoded)
		return nil, nil, mismatch("from byte %d brisk writes %.40q and encoding/json %.40q", at, gotEncoded[at:], encoded[at:])
	}
	return value, encoded, nil
}

func mismatch(format string, args ...any) error {
	return fmt.Errorf("results are not equal, which is a bug in brisk: "+format, args...)
}

func commonPrefixLength(a, b []byte) (n int) {
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
