package convert

import (
	"errors"
	"path/filepath"
	"strings"
)

// A Format is a way to write values. The zero Format is not yet known.
type Format string

// The formats, as the command line names them.
const (
	JSON       Format = "json"
	NDJSON     Format = "ndjson"
	CSV        Format = "csv"
	Msgpack    Format = "msgpack"
	MsgpackSeq Format = "msgpack-seq" // one value after another
)

var formatNames = map[string]Format{
	"json": JSON, "ndjson": NDJSON, "jsonl": NDJSON, "csv": CSV,
	"msgpack": Msgpack, "messagepack": Msgpack, "mpk": Msgpack, "msgpack-seq": MsgpackSeq,
}

// Set makes f the format of the given name.
func (f *Format) Set(name string) error {
	if *f = formatNames[strings.ToLower(name)]; *f == "" {
		return errors.New("the formats are json, ndjson, csv, msgpack and msgpack-seq")
	}
	return nil
}

// FormatOf returns the format that a file's extension names, if any, and the separator that it implies.
func FormatOf(path string) (_ Format, separator rune) {
	extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(path), "."))
	if extension == "tsv" {
		return CSV, '\t'
	}
	return formatNames[extension], 0
}

func (f Format) isJSON() bool    { return f == JSON || f == NDJSON }
func (f Format) isMsgpack() bool { return f == Msgpack || f == MsgpackSeq }

// holdsRecords reports whether f is a sequence of values, as opposed to one document.
func (f Format) holdsRecords() bool { return f != JSON && f != Msgpack }

// sequence returns the format of several documents in f.
func (f Format) sequence() Format {
	if f.isJSON() {
		return NDJSON
	}
	return MsgpackSeq
}
