package jsongen_test

import (
	"strconv"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/jsongen"
)

type hexadecimal int64

func init() {
	brisk.RegisterText(func(h hexadecimal) string { return strconv.FormatInt(int64(h), 16) }, func(text string) (hexadecimal, error) {
		n, err := strconv.ParseInt(text, 16, 64)
		return hexadecimal(n), err
	})
}

// The generator takes a registered integer for a plain one. These are the calls that it writes.
func TestRegisteredTypesGoToTheEngine(t *testing.T) {
	type reading struct{ N hexadecimal }
	if jsongen.BeginOutput(new(jsongen.Encoder), &reading{}) != nil {
		t.Error("generated code would write a number")
	}
	for data, want := range map[string]hexadecimal{`{"N":"10"}`: 16, `{"N":10}`: 0} {
		var decoded reading
		var set [1]bool
		d := jsongen.Begin([]byte(data))
		if d.Enter() {
			for next := 0; d.Next((*reading)(nil), next) == 0; next = 1 {
				set[0] = jsongen.DecodeInteger(d, &decoded.N)
			}
		}
		if err := jsongen.End(d, []byte(data), &decoded, set[:]); decoded.N != want || (err == nil) != (want != 0) {
			t.Errorf("%s: got %v, %v", data, decoded, err)
		}
	}
}
