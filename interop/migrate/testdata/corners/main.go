// This file has what the probes of TestCorners share. Each probe is an init function in a file of its own.
package main

import (
	"encoding/json"
	"io"
	"math"
	"strconv"
	"strings"
)

type box[T any] struct{ Item T }

type (
	raw    = json.RawMessage
	number = json.Number

	pair    struct{ A, B int }
	secret  int
	word    string
	Spaced  struct{ A int }
	Other   int
	Counter struct{ Calls int }
)

func (*secret) MarshalJSON() ([]byte, error)  { return []byte(`"***"`), nil }
func (Spaced) MarshalJSON() ([]byte, error)   { return []byte("[ 1 ]"), nil }
func (Other) MarshalJSON() ([]byte, error)    { return []byte("2"), nil }
func (word) MarshalText() ([]byte, error)     { return []byte("text"), nil }
func (w *word) UnmarshalText([]byte) error    { *w = "called"; return nil }
func (c *Counter) UnmarshalJSON([]byte) error { c.Calls++; return nil }

var (
	eof       = io.EOF
	minusZero = math.Copysign(0, -1)
	quote     = strconv.Quote
	stream    = strings.NewReader
)

func text(data []byte, err error) string {
	if err != nil {
		return "an error"
	}
	return string(data)
}

func main() {}
