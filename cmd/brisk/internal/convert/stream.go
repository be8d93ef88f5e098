package convert

import (
	"fmt"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

// bufferSize is how much is read or written at a time.
const bufferSize = 64 << 10

// A source yields the tokens of any number of values.
type source interface {
	// Next reads a token. The error is io.EOF only after a whole value, or before any.
	Next(*tokens.Token) error
	// Fault returns an error that says where the last token is.
	Fault(reason string) error
}

// A sink writes the tokens of any number of values.
type sink interface {
	write(*tokens.Token) error
	finish() error
}

// A refusal is a sink's reason for not taking a token. The source knows the place.
type refusal string

func (r refusal) Error() string { return string(r) }

func refusef(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }
