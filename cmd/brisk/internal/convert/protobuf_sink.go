package convert

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

// A protobufSink gathers each value's JSON, and writes the message that it spells.
type protobufSink struct {
	out       *bufio.Writer
	options   *ProtobufOptions
	delimited bool

	text     jsonText
	wire     []byte // of the last message
	count    int
	inRecord bool // the one message is in an array, as a table of one row gives it
}

func (s *protobufSink) write(t *tokens.Token) error {
	if s.text.depth == 0 && !s.delimited {
		switch {
		case t.Kind == tokens.BeginArray && !s.inRecord && !s.takesArrays():
			s.inRecord = true
			return nil
		case t.Kind == tokens.EndArray:
			return nil
		case s.count > 0:
			return refusef("there is a second message, and protobuf holds one; use --to %s", ProtobufSeq)
		}
	}
	s.text.add(t)
	switch {
	case len(s.text.buf) > maxMessageText:
		return refusef("the message has more than %d MiB of JSON", maxMessageText>>20)
	case s.text.depth > 0:
		return nil
	}
	err := s.encode(s.text.buf)
	s.text.buf = s.text.buf[:0]
	if err != nil || !s.delimited {
		return err
	}
	if _, err := s.out.Write(binary.AppendUvarint(nil, uint64(len(s.wire)))); err != nil {
		return err
	}
	_, err = s.out.Write(s.wire)
	return err
}

// maxMessageText leaves room for names and base64 in the JSON of a message that could be read again.
const maxMessageText = 4 * tokens.MaxToken

// takesArrays reports whether the message is one of the two whose JSON may be an array.
func (s *protobufSink) takesArrays() bool {
	name := s.options.Message.FullName()
	return name == "google.protobuf.ListValue" || name == "google.protobuf.Value"
}

func (s *protobufSink) encode(text []byte) (err error) {
	o := s.options
	m := dynamicpb.NewMessage(o.Message)
	if err := (protojson.UnmarshalOptions{Resolver: o.Types, DiscardUnknown: o.DiscardUnknown}).Unmarshal(text, m); err != nil {
		return refusef("the value that ends here is no %s: %s", o.Message.FullName(), explainMisfit(err, text))
	}
	s.count++
	s.wire, err = proto.MarshalOptions{Deterministic: true}.MarshalAppend(s.wire[:0], m)
	switch {
	case err != nil:
		return refusal(runtimeReason(err))
	case len(s.wire) > tokens.MaxToken:
		return refusal(errLongMessage.Error())
	}
	return nil
}

// finish writes a single message only now, since any part of the input would pass for all of it.
func (s *protobufSink) finish() error {
	if s.delimited {
		return nil
	}
	if s.count == 0 {
		return &tokens.Error{Reason: "there is no record to make the message of"}
	}
	_, err := s.out.Write(s.wire)
	return err
}

var misfitPosition = regexp.MustCompile(`^(?:syntax error )?\(line 1:(\d+)\): `)

// explainMisfit puts a JSON Pointer in place of the column in an error of protojson, since the user never sees text.
func explainMisfit(err error, text []byte) string {
	reason := runtimeReason(err)
	match := misfitPosition.FindStringSubmatch(reason)
	if match == nil {
		return reason
	}
	const most = 200 // it may repeat a value
	if reason = reason[len(match[0]):]; len(reason) > most {
		reason = strings.ToValidUTF8(reason[:most], "") + "..."
	}
	if strings.HasPrefix(reason, "unknown field") {
		reason += " (see --discard-unknown)"
	}
	column, _ := strconv.Atoi(match[1])
	offset := 0
	for range column - 1 {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	var t tokens.Token
	r := tokens.NewJSONReader(bytes.NewReader(text), true)
	for r.Next(&t) == nil && r.Offset() < int64(offset) {
	}
	if place := placeOf(r); place != "" {
		return "within it " + place + ", " + reason
	}
	return reason
}
