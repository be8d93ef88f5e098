package bench

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/payload"
	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

const (
	// maxInputSize keeps the decoded copies of an input, each several times its size, within memory.
	maxInputSize = 256 << 20
	// maxStreamSize is how much of a sequence of values is measured. More would only take longer.
	maxStreamSize = 8 << 20
)

var anyType = reflect.TypeFor[any]()

// An Input is a source of JSON and the ways to measure it.
type Input struct {
	Name  string
	Notes []string // what was left out, for the user to read
	Cases []Case
}

// A Case is a set of messages and the Go type that each is decoded into.
type Case struct {
	Name     string
	Type     reflect.Type
	Messages [][]byte
}

// Size returns the total length of the messages.
func (c Case) Size() (n int) {
	for _, message := range c.Messages {
		n += len(message)
	}
	return n
}

// Read reads one JSON value, or a sequence of them, in any Unicode encoding.
// The cases decode it into a type inferred from the values, and into any.
// An error starts with name and, if the content is at fault, the line and column.
func Read(name string, r io.Reader) (Input, error) {
	text, err := io.ReadAll(io.LimitReader(tokens.AsUTF8(bufio.NewReader(r)), maxInputSize+1))
	if err != nil {
		return Input{}, atomicfile.Named(name, err)
	}
	if len(text) > maxInputSize {
		return Input{}, fmt.Errorf("%s: is larger than %d MiB; measure a part of it", name, maxInputSize>>20)
	}
	inferred, err := payload.DeclaredType(name, text)
	if err != nil {
		return Input{}, err
	}
	in := Input{Name: name}
	messages, more := firstValues(text)
	if more {
		in.Notes = append(in.Notes, fmt.Sprintf("a long sequence of values; measured on the first %d, each as one message", len(messages)))
	} else if len(messages) > 1 {
		in.Notes = append(in.Notes, fmt.Sprintf("a sequence of %d values, each measured as one message", len(messages)))
	}
	if inferred == anyType {
		in.Notes = append(in.Notes, "no Go type but any fits these values")
	} else {
		in.Cases = append(in.Cases, Case{"inferred type", inferred, messages})
	}
	in.Cases = append(in.Cases, Case{"any", anyType, messages})
	return in, nil
}

// firstValues returns the values of valid text that start within maxStreamSize, and whether more follow.
func firstValues(text []byte) (values [][]byte, more bool) {
	const between = " \t\r\n" + jsonscan.ByteOrderMark
	rest := bytes.TrimLeft(text, between)
	for start := len(rest); len(rest) > 0 && start-len(rest) < maxStreamSize; {
		var value json.RawMessage
		_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&value) // the text is valid
		values = append(values, value)
		rest = bytes.TrimLeft(rest[len(value):], between)
	}
	return values, len(rest) > 0
}
