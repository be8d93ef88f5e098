package convert

import (
	"bufio"
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/transcode"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
	"github.com/brisk-go/brisk/internal/msgpack/msgpackwire"
)

const (
	// headSize is how much of the input tells its format.
	headSize = csvfile.HeadSize
	// lookahead is how far a second value is looked for.
	lookahead = 4 << 20
	spaces    = " \t\r\n"
)

// examine settles From, and returns the input from its start, uncompressed, and in UTF-8 if it was UTF-16 or UTF-32.
func (j *job) examine(src io.Reader) (io.Reader, error) {
	j.guessed = j.From == ""
	in, err := uncompressed(bufio.NewReaderSize(&tokens.StickyReader{Src: src}, headSize))
	if err != nil {
		return nil, err
	}
	if j.readsProtobuf() {
		return j.examineProtobuf(in)
	}
	if !j.From.isMsgpack() {
		in = tokens.AsUTF8(in)
	}
	if j.guessed {
		j.From, err = j.guess(in)
	}
	_, _ = in.Peek(1)
	head, _ := in.Peek(in.Buffered())
	if j.foreign = csvfile.Foreign(head); err != nil {
		return nil, err
	}
	if j.From.isJSON() && j.ReadCSV.Charset != nil && !bytes.HasPrefix(head, []byte(jsonscan.ByteOrderMark)) {
		in = bufio.NewReaderSize(transcode.Reader(in, j.ReadCSV.Charset), headSize)
	}
	if j.From.holdsRecords() && (j.From != NDJSON || !j.FromName) {
		return in, nil
	}
	return j.countValues(in)
}

// countValues looks for a second value, which makes a document records. Without one, lines may be a document.
func (j *job) countValues(in io.Reader) (io.Reader, error) {
	// The limit can pass for the end, but it makes no second value, and no empty input.
	var seen bytes.Buffer
	probe := j.newSource(io.TeeReader(io.LimitReader(in, lookahead), &seen), j.From)
	if j.From == NDJSON {
		if one := isOneArray(probe, &seen); one && bytes.ContainsRune(bytes.TrimSpace(seen.Bytes()), '\n') {
			j.From = JSON
			j.notef("the input is one array over several lines, and was read as json")
		} else if one {
			return nil, &tokens.Error{Reason: "the input is one array, and not lines of records; --from json takes its elements, and --from ndjson takes it as one record"}
		}
	} else if values, err := countToTwo(probe); values == 2 || values == 0 && err == io.EOF && j.From == Msgpack {
		j.continued = j.From == Msgpack
		j.From = j.From.sequence()
	}
	return io.MultiReader(&seen, in), nil
}

// isOneArray reports whether s has an array, and nothing after it as far as it has been seen.
func isOneArray(s source, seen *bytes.Buffer) bool {
	var t tokens.Token
	if s.Next(&t) != nil || t.Kind != tokens.BeginArray {
		return false
	}
	for depth := 1; depth > 0; depth += t.Kind.Nesting() {
		if s.Next(&t) != nil {
			return seen.Len() == lookahead
		}
	}
	return s.Next(&t) == io.EOF
}

// countToTwo reads up to the start of a second value, and says how many it saw begin.
func countToTwo(s source) (values int, _ error) {
	var t tokens.Token
	for depth := 0; values < 2; depth += t.Kind.Nesting() {
		if err := s.Next(&t); err != nil {
			return values, err
		}
		if depth == 0 {
			values++
		}
	}
	return values, nil
}

// guess tells the format from the first bytes. It waits for no more than it needs of a JSON or
// MessagePack container.
func (j *job) guess(in *bufio.Reader) (Format, error) {
	if first, _ := in.Peek(1); len(first) == 1 && first[0]|0x20 == '{' {
		return JSON, nil
	} else if len(first) == 1 && first[0] >= msgpackwire.FixMap && first[0] < msgpackwire.FixStr {
		return Msgpack, nil
	}
	head, err := in.Peek(headSize)
	if err != nil && err != io.EOF {
		return "", err
	}
	whole := err == io.EOF
	if kind := csvfile.Foreign(head); kind != "" {
		return "", &tokens.Error{Reason: "the input is " + kind}
	}
	if isMsgpack(head, whole) {
		return Msgpack, nil
	}
	switch text := strings.TrimLeft(string(head), spaces+jsonscan.ByteOrderMark); {
	case text == "" && whole:
		j.notef("the input is empty")
		return NDJSON, nil
	case text == "", text[0]|0x20 == '{', strings.HasPrefix(text, "//"), strings.HasPrefix(text, "/*"):
		return JSON, nil // whose reader explains the last two
	case head[0] == '\n' && slices.ContainsFunc(head, isControl): // which is how a message starts whose field 1 is text
		return "", &tokens.Error{Reason: "the input is binary data, such as Protobuf, and no format that can be told from its content"}
	default:
		return guessByLines(text, whole)
	}
}

func isControl(c byte) bool { return c < ' ' && !strings.ContainsRune(spaces, rune(c)) }

// isMsgpack tells MessagePack from text, which may be in Latin-1.
func isMsgpack(head []byte, whole bool) bool {
	switch {
	case len(head) == 0, head[0] < utf8.RuneSelf && !isControl(head[0]), bytes.HasPrefix(head, []byte(jsonscan.ByteOrderMark)):
		return false
	case slices.ContainsFunc(head, isControl):
		return true
	case !whole:
		// The header of a long array or map may also be three letters. But text has lines, and
		// seldom goes on with a byte that starts a short map, array or string.
		return (head[0] == msgpackwire.Array16 || head[0] == msgpackwire.Map16) && !utf8.Valid(head[:len(head)-utf8.UTFMax]) &&
			(!utf8.RuneStart(head[3]) || !bytes.ContainsAny(head, "\r\n"))
	}
	values, err := countToTwo(&msgpackSource{wire: newWireReader(bytes.NewReader(head)), verbatim: true})
	return values == 1 && err == io.EOF && !utf8.Valid(head)
}

// guessByLines tells CSV from JSON that starts with a scalar.
func guessByLines(text string, whole bool) (Format, error) {
	lines := strings.FieldsFunc(strings.TrimRight(text, spaces), func(r rune) bool { return r == '\r' || r == '\n' })
	if !whole && len(lines) > 1 {
		lines = lines[:len(lines)-1] // which may be cut short
	} else if !whole && text[0] == '"' && strings.Count(text, `"`)-strings.Count(text, `\"`) == 1 {
		return JSON, nil // one long string
	}
	switch {
	case slices.ContainsFunc(lines, func(line string) bool { return !jsonscan.Valid([]byte(line)) }):
		return CSV, nil
	case text[0] == '"' && len(lines) > 1:
		return "", &tokens.Error{Reason: "the input may be one column of CSV or lines of JSON; use --from csv or --from ndjson"}
	}
	return JSON, nil
}
