package bench

import (
	"errors"
	"strings"
	"testing"
)

func TestCompareSample(t *testing.T) {
	for _, c := range Sample().Cases {
		results, err := Compare(c, 0)
		if err != nil {
			t.Fatal(err)
		}
		if len(results) != 2 || results[0].Size == 0 || results[0].Standard.Allocs == 0 {
			t.Errorf("%s: incomplete results %+v", c.Name, results)
		}
	}
}

func TestVerifyFindsDifferences(t *testing.T) {
	c := Case{"any", anyType, [][]byte{[]byte("[1,2]")}}
	broken := errors.New("broken")
	for want, lib := range map[string]library{
		"fails to decode":       {standard.marshal, func([]byte, any) error { return broken }},
		"decoded values differ": {standard.marshal, func([]byte, any) error { return nil }},
		"fails to encode":       {func(any) ([]byte, error) { return nil, broken }, standard.unmarshal},
		"from byte 3":           {func(any) ([]byte, error) { return []byte("[1,3]"), nil }, standard.unmarshal},
	} {
		if _, _, err := verify(c, lib); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
