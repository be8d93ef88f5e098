package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"unicode/utf8"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
	"github.com/brisk-go/brisk/cmd/brisk/internal/payload"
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
	Notes []string // what was converted or left out, for the user to read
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

// ReadFile is [Read] for the file at path.
func ReadFile(path string) (Input, error) {
	file, err := os.Open(path)
	if err != nil {
		return Input{}, atomicfile.Named(path, err)
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return Input{}, fmt.Errorf("%s: is a folder; name the JSON files in it", path)
	}
	return Read(path, file)
}

// Read reads one JSON value, or a sequence of them, in any Unicode encoding.
// The cases decode it into a type inferred from the values, and into any.
// An error starts with name and, if the content is at fault, the line and column.
func Read(name string, r io.Reader) (Input, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxInputSize+1))
	if err != nil {
		return Input{}, atomicfile.Named(name, err)
	}
	if len(data) > maxInputSize {
		return Input{}, fmt.Errorf("%s: is larger than %d MiB; measure a part of it", name, maxInputSize>>20)
	}
	if bytes.HasPrefix(data, []byte("\x1f\x8b")) {
		return Input{}, fmt.Errorf("%s: is compressed; try: gzip -dc FILE | brisk bench -", name)
	}
	text, conversion, err := toUTF8(data)
	if err != nil {
		return Input{}, fmt.Errorf("%s: %w", name, err)
	}
	in := Input{Name: name}
	if conversion != "" {
		in.note("%s", conversion)
	}
	if err := in.addCases(text); err != nil {
		return Input{}, err
	}
	return in, nil
}

func (in *Input) addCases(text []byte) error {
	messages, total, err := splitValues(in.Name, text)
	switch {
	case err != nil:
		return err
	case total == 0:
		return fmt.Errorf("%s: is empty; expected a JSON value", in.Name)
	case total > len(messages):
		in.note("a sequence of %d values; measured on the first %d, each as one message", total, len(messages))
	case total > 1:
		in.note("a sequence of %d values, each measured as one message", total)
	}
	if !utf8.Valid(text) {
		line, column := position(text, firstInvalidUTF8(text))
		in.note("not UTF-8 at line %d, column %d; such bytes decode as U+FFFD", line, column)
	}
	inferred, err := payload.DeclaredType(messages)
	if err != nil {
		return fmt.Errorf("%s: %w", in.Name, err)
	}
	if inferred == anyType {
		in.note("no Go type but any fits these values")
	} else {
		in.Cases = append(in.Cases, Case{"inferred type", inferred, messages})
	}
	in.Cases = append(in.Cases, Case{"any", anyType, messages})
	return nil
}

func (in *Input) note(format string, args ...any) {
	in.Notes = append(in.Notes, fmt.Sprintf(format, args...))
}

// splitValues checks all of text and returns the values that start within
// maxStreamSize, and how many there are in all.
func splitValues(name string, text []byte) (values [][]byte, total int, _ error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for {
		start := len(text) - len(bytes.TrimLeft(text[decoder.InputOffset():], whitespace))
		if start == len(text) {
			return values, total, nil
		}
		// Decoding, unlike validating, also finds the numbers that no Go type holds.
		if err := decoder.Decode(new(any)); err != nil {
			offset, cause := diagnose(text, start, err)
			line, column := position(text, offset)
			return nil, 0, fmt.Errorf("%s:%d:%d: %s", name, line, column, cause) // the form that editors follow
		}
		if total == 0 || start < maxStreamSize {
			values = append(values, text[start:decoder.InputOffset()])
		}
		total++
	}
}
