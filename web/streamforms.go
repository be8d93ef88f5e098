package web

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/brisk-go/brisk/internal/base/format"
)

// A streamForm is a way to send one value after another.
type streamForm struct {
	mediaType
	format *format.Format // of each row
	// frame puts around a row, which is all of text, what sets it apart. CSV has none, as it writes itself.
	frame func(e *framedRows, text *buffer) error
	// spoiler ends a cut-off body so that it doesn't parse, for where the break of the connection is lost on the way.
	spoiler string
	// heartbeat is what a reader passes over between two rows, if there is such a thing.
	heartbeat string
}

const incomplete = "the response is incomplete"

var (
	asArray = &streamForm{ // which needs no spoiler, as it is still open
		mediaType: newMediaType(format.JSON.ContentType()), format: format.JSON,
		frame: (*framedRows).frameElement, heartbeat: "\n",
	}
	asLines = &streamForm{
		mediaType: newMediaType(format.NDJSON.ContentType()), format: format.JSON,
		frame: (*framedRows).frameLine, spoiler: `{"error":"` + incomplete,
	}
	asCSV = &streamForm{
		mediaType: newMediaType(format.CSV.ContentType() + "; charset=utf-8"), format: format.CSV,
		spoiler: `"` + incomplete,
	}
	asEvents = &streamForm{
		mediaType: newMediaType("text/event-stream"), format: format.JSON,
		frame: (*framedRows).frameEvent, spoiler: ": " + incomplete, heartbeat: ":\n\n",
	}
	asMessagePack = &streamForm{ // whose values mark their own ends, and which never uses this byte
		mediaType: newMediaType(format.MessagePack.ContentType()), format: format.MessagePack,
		frame: func(*framedRows, *buffer) error { return nil }, spoiler: "\xc1" + incomplete,
	}
	asDelimited = &streamForm{ // whose spoiler claims more bytes than follow, and has a wire type that there is not
		mediaType: newMediaType(format.Protobuf.ContentType() + "; delimited=true"), format: format.Protobuf,
		frame: (*framedRows).frameMessage, spoiler: "\x7f\x0f" + incomplete,
	}
)

// deriveStreams lists the forms of a stream, the array first. The binary ones need their codec.
func (s *settings) deriveStreams() {
	s.streamForms, s.streamTypes = nil, nil
	for _, form := range []*streamForm{asArray, asLines, asCSV, asEvents, asMessagePack, asDelimited} {
		if form.format == format.JSON || form == asCSV || s.codecFor(form.format) >= 0 {
			s.streamForms = append(s.streamForms, form)
			s.streamTypes = append(s.streamTypes, form.mediaType)
		}
	}
}

// codecFor returns the index of the first codec of a format, or -1.
func (s *settings) codecFor(f *format.Format) int { return indexOfType(s.types, f.ContentType()) }

func (e *framedRows) frameElement(text *buffer) error {
	e.head = append(e.head, ',')
	if e.count == 0 {
		e.head[0] = '['
	}
	if !e.pretty {
		return nil
	}
	e.head = append(e.head, "\n"+indent...)
	return text.indent(indent)
}

func (e *framedRows) frameLine(text *buffer) error {
	// A codec or an Appender may have put line ends between tokens, and only there can JSON have them.
	if bytes.IndexByte(text.bytes, '\n') >= 0 || bytes.IndexByte(text.bytes, '\r') >= 0 {
		for i, c := range text.bytes {
			if c == '\n' || c == '\r' {
				text.bytes[i] = ' '
			}
		}
	}
	text.bytes = append(text.bytes, '\n')
	return nil
}

func (e *framedRows) frameMessage(text *buffer) error {
	e.head = binary.AppendUvarint(e.head, uint64(len(text.bytes)))
	return nil
}

func (e *framedRows) frameEvent(text *buffer) error {
	row := e.value()
	if v := reflect.ValueOf(row); v.Kind() == reflect.Pointer && v.IsNil() {
		row = nil
	}
	if event, ok := row.(interface{ EventID() string }); ok {
		if err := e.addEventField("id", event.EventID()); err != nil {
			return err
		}
	}
	if event, ok := row.(interface{ EventName() string }); ok {
		if err := e.addEventField("event", event.EventName()); err != nil {
			return err
		}
	}
	e.head = append(e.head, "data: "...)
	err := e.frameLine(text)
	text.bytes = append(text.bytes, '\n')
	return err
}

// addEventField refuses what would start another field, or reach the client changed. The format has no escapes.
func (e *framedRows) addEventField(name, value string) error {
	if strings.ContainsAny(value, "\r\n\x00") || !utf8.ValidString(value) {
		return fmt.Errorf("web: the field %s of an event has a line end, a NUL or bad UTF-8: %.100q", name, value)
	}
	if value != "" {
		e.head = append(append(e.head, name...), ": "...)
		e.head = append(append(e.head, value...), '\n')
	}
	return nil
}
