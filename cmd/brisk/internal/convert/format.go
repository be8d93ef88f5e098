package convert

import (
	"bufio"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/format"
)

// A Format is a way to write values. The zero Format is not yet known.
type Format string

// The formats, as the command line names them.
const (
	JSON        Format = "json"
	NDJSON      Format = "ndjson"
	CSV         Format = "csv"
	Msgpack     Format = "msgpack"
	MsgpackSeq  Format = "msgpack-seq" // one value after another
	Protobuf    Format = "protobuf"
	ProtobufSeq Format = "protobuf-seq" // each message after its length, as a varint
)

// A formatEntry is what the package knows of a Format.
type formatEntry struct {
	name    Format
	aliases []string // the other names that a flag or a file's extension may have
	// sequence is the format of several documents. A format that holds records has none.
	sequence Format
}

var formats = []formatEntry{
	{JSON, format.JSON.Extensions, NDJSON},
	{NDJSON, format.NDJSON.Extensions, ""},
	{CSV, format.CSV.Extensions, ""},
	{Msgpack, format.MessagePack.Extensions, MsgpackSeq},
	{MsgpackSeq, nil, ""},
	{Protobuf, format.Protobuf.Extensions, ProtobufSeq},
	{ProtobufSeq, nil, ""},
}

// lookUp returns the entry that has the given name, or a zero one.
func lookUp(name string) formatEntry {
	name = strings.ToLower(name)
	for _, entry := range formats {
		if string(entry.name) == name || slices.Contains(entry.aliases, name) {
			return entry
		}
	}
	return formatEntry{}
}

// FormatNames lists the formats for a sentence, with the conjunction before the last.
func FormatNames(conjunction string) string {
	var names []string
	for _, entry := range formats {
		names = append(names, string(entry.name))
	}
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

// FormatNamed returns the format of the given name, and the separator that the name implies.
func FormatNamed(name string) (_ Format, separator rune, _ error) {
	if strings.EqualFold(name, "tsv") {
		return CSV, '\t', nil
	}
	f := lookUp(name).name
	if f == "" {
		return "", 0, errors.New("the formats are tsv, " + FormatNames("and"))
	}
	return f, 0, nil
}

// FormatOf returns the format that a file's extension names, if any, and the separator that it implies.
func FormatOf(path string) (_ Format, separator rune) {
	f, separator, _ := FormatNamed(strings.TrimPrefix(filepath.Ext(path), "."))
	return f, separator
}

func (f Format) isJSON() bool    { return f == JSON || f == NDJSON }
func (f Format) isMsgpack() bool { return f == Msgpack || f == MsgpackSeq }

// holdsRecords reports whether f is a sequence of values, as opposed to one document.
func (f Format) holdsRecords() bool { return f.sequence() == "" }

// sequence returns the format of several documents in f.
func (f Format) sequence() Format { return lookUp(string(f)).sequence }

func (j *job) newSource(src io.Reader, f Format) source {
	switch {
	case f.isJSON():
		return tokens.NewJSONReader(src, j.To.isJSON())
	case f.isMsgpack():
		return &msgpackSource{wire: newWireReader(src), verbatim: j.To.isMsgpack(), nullNaN: j.NullNaN}
	case f.IsProtobuf():
		return newProtobufSource(src, j)
	}
	return newCSVSource(src, j)
}

func (j *job) newSink(out *bufio.Writer, store *spool, from source) (sink, error) {
	switch {
	case j.To.isJSON():
		return &jsonSink{out: out, text: jsonText{indent: j.Indent && j.To == JSON}}, nil
	case j.To.isMsgpack():
		return &msgpackSink{out: out, store: store, round: j.Round, wire: newWireReader(nil)}, nil
	case j.To.IsProtobuf():
		return &protobufSink{out: out, options: &j.Protobuf, delimited: j.To == ProtobufSeq}, nil
	}
	var columns []string // a table keeps its header even if it has no rows
	if table, ok := from.(*csvSource); ok && j.Pointer == nil {
		if err := table.readHeader(); err != nil && err != io.EOF {
			return nil, err
		}
		columns = table.names
	}
	return newCSVSink(out, store, j, columns)
}
