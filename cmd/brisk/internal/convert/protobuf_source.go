package convert

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
)

// A protobufSource yields the tokens of each message's JSON.
type protobufSource struct {
	job  *job
	in   *bufio.Reader
	json *tokens.JSONReader // of Read

	wire       bytes.Buffer // the message at hand
	text       []byte       // what is left of its JSON
	count      int          // of the messages that have begun
	start, end int64        // of the last, with its length
	dropped    bool         // there is a note on unknown fields
}

func newProtobufSource(src io.Reader, j *job) *protobufSource {
	s := &protobufSource{job: j, in: bufio.NewReaderSize(src, bufferSize)}
	s.json = tokens.NewJSONReader(s, false)
	return s
}

func (s *protobufSource) Next(t *tokens.Token) error {
	err := s.json.Next(t)
	if fault, ok := err.(*tokens.Error); ok && fault.Line > 0 { // of text that the user never sees
		return s.faultInMessage(fault.Reason)
	}
	return err
}

// Read gives the messages' JSON. One call never spans two, so a token is always of the message at hand.
func (s *protobufSource) Read(p []byte) (int, error) {
	if len(s.text) == 0 {
		if err := s.nextMessage(); err != nil {
			return 0, err
		}
	}
	n := copy(p, s.text)
	s.text = s.text[n:]
	return n, nil
}

func (s *protobufSource) nextMessage() error {
	switch err := s.readWire(); err {
	case nil:
	case io.ErrUnexpectedEOF:
		return s.faultInMessage("the input ends too early")
	case errLongMessage:
		return s.faultInMessage(err.Error())
	default:
		return err
	}
	o := &s.job.Protobuf
	m, unknown, err := o.decode(s.wire.Bytes())
	switch {
	case err != nil:
		return s.faultInMessage(fmt.Sprintf("this is no %s: %s", o.Message.FullName(), runtimeReason(err)))
	case unknown != "" && !o.DiscardUnknown:
		return s.faultInMessage(unknown + "; the schema may be older, or --message wrong (see --discard-unknown)")
	case unknown != "" && !s.dropped:
		s.dropped = true
		s.job.notef("unknown fields are left out: %s", unknown)
	}
	// In a table, a blank cell would pass for a value that is missing.
	options := protojson.MarshalOptions{Resolver: o.Types, UseProtoNames: o.ProtoNames, EmitDefaultValues: o.Defaults || s.job.To == CSV}
	text, err := options.Marshal(m)
	if err != nil {
		s.job.guessed = false
		return s.faultInMessage(runtimeReason(err))
	}
	s.text = append(text, '\n')
	return nil
}

// readWire reads the next message's bytes, or returns io.EOF.
func (s *protobufSource) readWire() error {
	s.wire.Reset()
	if s.job.From == Protobuf {
		return s.readWhole()
	}
	if _, err := s.in.Peek(1); err != nil {
		return err
	}
	s.count++
	s.start = s.end
	length, size, err := readLength(s.in)
	if err == nil {
		s.end += int64(size) + length
		_, err = io.CopyN(&s.wire, s.in, length) // which takes room only as the bytes arrive
	}
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}

func (s *protobufSource) readWhole() error {
	if s.count > 0 {
		return io.EOF
	}
	s.count++
	size, err := s.wire.ReadFrom(io.LimitReader(s.in, tokens.MaxToken+1))
	switch {
	case err != nil:
		return err
	case size > tokens.MaxToken:
		return errLongMessage
	case size == 0 && s.job.NeedsInput:
		return emptyInputError()
	}
	return nil
}

var errLongMessage = fmt.Errorf("the message is longer than %d MiB", tokens.MaxToken>>20)

// readLength reads the varint before a message, and says how many bytes that took.
func readLength(in io.ByteReader) (length int64, size int, _ error) {
	var raw []byte
	for more := true; more && len(raw) < binary.MaxVarintLen64; {
		b, err := in.ReadByte()
		if err != nil {
			return 0, 0, err
		}
		raw, more = append(raw, b), b >= 0x80
	}
	claimed, size := binary.Uvarint(raw)
	if size <= 0 || claimed > tokens.MaxToken {
		return 0, 0, errLongMessage
	}
	return int64(claimed), size, nil
}

func (s *protobufSource) faultInMessage(reason string) *tokens.Error {
	if s.job.From == Protobuf {
		return &tokens.Error{Reason: reason}
	}
	return &tokens.Error{Place: fmt.Sprintf("message %d, from byte %d", s.count, s.start), Reason: reason}
}

func (s *protobufSource) Fault(reason string) error {
	fault, pointer := s.faultInMessage(reason), placeOf(s.json)
	if fault.Place != "" && pointer != "" {
		fault.Place += ", "
	}
	fault.Place += pointer
	return fault
}

// placeOf returns where in its value the last token of r is, or "" at the top.
func placeOf(r *tokens.JSONReader) string { return r.Fault("").(*tokens.Error).Place }
