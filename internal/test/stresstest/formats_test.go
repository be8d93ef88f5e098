// Package stresstest holds the memory rules of docs/safety.md against every format at once.
package stresstest

import (
	"bytes"
	"context"
	"encoding/gob"
	stdjson "encoding/json"
	"errors"
	"io"
	"iter"
	"log/slog"
	"reflect"
	"slices"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/binary"
	"github.com/brisk-go/brisk/encoding/csv"
	"github.com/brisk-go/brisk/encoding/gobstream"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/encoding/xmlstream"
	"github.com/brisk-go/brisk/slogjson"
)

// A format is one way to send a value through a pipe and get it back.
type format struct {
	name           string
	tag            string // fields that this key tags "-" stay zero
	typ            reflect.Type
	encode, decode func(p *pipe, v any) error // v points to a typ
}

var formats []format

func init() {
	gob.Register([]any{})
	gob.Register(map[string]any{})
	formats = slices.Concat(configurable[envelope, row](false), configurable[envelope, row](true), unconfigurable[message](), []format{
		sequence("json parallel", "json", json.Config{}, json.WriteLines[message], func(r io.Reader, c json.Config) iter.Seq2[message, error] {
			return json.ReadLinesParallel[message](r, 3, c)
		}),
		formatOf("json Write", "json",
			func(p *pipe, v *message) error { return json.Write(p, v) },
			func(p *pipe, v *message) error {
				return json.Strict.WithLimits(brisk.Limits{MaxDepth: 1000}).NewDecoder(p).Decode(v)
			}),
		formatOf("csv Reader", "csv", writeRecords, readRecords),
		formatOf("slogjson", "json", logMessage, readLog),
		formatOf("binary", "binary",
			func(p *pipe, v *packet) error { return binary.Write(p, binary.BigEndian, v) },
			func(p *pipe, v *packet) error { return binary.Read(p, binary.BigEndian, v) }),
		formatOf("binary Codec", "binary", encodeHeader, decodeHeader),
	})
}

// configurable lists the formats that have WithSeparateStrings, for messages M and flat rows R.
func configurable[M, R any](separate bool) []format {
	j := json.Config{}.WithSeparateStrings(separate)
	m := msgpack.Config{}.WithSeparateStrings(separate).WithSortedKeys(separate)
	p := protobuf.Config{}.WithSeparateStrings(separate).WithSortedKeys(separate)
	list := []format{
		whole[M]("json", "json", j),
		sequence("json lines", "json", j, json.WriteLines[M], json.ReadLines[M]),
		sequence("json array", "json", j, json.WriteArray[M], func(r io.Reader, c json.Config) iter.Seq2[M, error] {
			return json.ReadArray[M](r, "", c)
		}),
		formatOf("json Decoder", "json",
			func(p *pipe, v *M) error { return j.NewEncoder(p).Encode(v) },
			func(p *pipe, v *M) error { return j.NewDecoder(p).Decode(v) }),
		whole[M]("msgpack", "msgpack", m),
		sequence("msgpack stream", "msgpack", m, msgpack.WriteValues[M], msgpack.ReadValues[M]),
		whole[M]("protobuf", "proto", p),
		sequence("protobuf stream", "proto", p, protobuf.WriteValues[M], protobuf.ReadValues[M]),
		sequence("csv", "csv", csv.Config{}.WithSeparateStrings(separate).WithFormulaGuard(false), csv.WriteRows[R], csv.ReadRows[R]),
		sequence("xmlstream", "xml", xmlstream.Config{}.WithSeparateStrings(separate),
			func(w io.Writer, values iter.Seq[M], c xmlstream.Config) error {
				return xmlstream.WriteElements(w, "all", values, c)
			},
			func(r io.Reader, c xmlstream.Config) iter.Seq2[M, error] {
				return xmlstream.ReadElements[M](r, "/all/*", c)
			}),
	}
	if !separate {
		for i := range list {
			list[i].name += " shared"
		}
	}
	return list
}

// unconfigurable lists the other formats that decode a message M.
func unconfigurable[M any]() []format {
	return []format{
		whole[M]("gob", "gob", gobstream.Config{}),
		sequence("gob stream", "gob", gobstream.Config{}, gobstream.WriteValues[M], gobstream.ReadValues[M]),
	}
}

func formatOf[T any](name, tag string, encode, decode func(*pipe, *T) error) format {
	return format{name, tag, reflect.TypeFor[T](),
		func(p *pipe, v any) error { return encode(p, v.(*T)) },
		func(p *pipe, v any) error { return decode(p, v.(*T)) }}
}

func whole[T any](name, tag string, codec brisk.Codec) format {
	return formatOf(name, tag,
		func(p *pipe, v *T) (err error) { p.data, err = codec.Marshal(v); return err },
		func(p *pipe, v *T) error { return codec.Unmarshal(p.data, v) })
}

func sequence[T, C any](name, tag string, config C, write func(io.Writer, iter.Seq[T], C) error, read func(io.Reader, C) iter.Seq2[T, error]) format {
	return formatOf(name, tag,
		func(p *pipe, values *[]T) error { return write(p, slices.Values(*values), config) },
		func(p *pipe, values *[]T) (first error) {
			*values = nil
			for v, err := range read(p, config) { // goes on after an error, where the format can
				if err == nil {
					*values = append(*values, v)
				} else if first == nil {
					first = err
				}
			}
			return first
		})
}

func writeRecords(p *pipe, records *[][]string) error { return csv.NewWriter(p).WriteAll(*records) }

func readRecords(p *pipe, records *[][]string) (err error) {
	r := csv.NewReader(p)
	r.FieldsPerRecord = -1
	*records, err = r.ReadAll()
	return err
}

// logMessage splits v between the attributes that are encoded ahead and those of the record.
func logMessage(p *pipe, v *message) error {
	rest := *v
	rest.Words, rest.Items = nil, nil
	handler := slogjson.NewHandler(p, nil).WithAttrs([]slog.Attr{slog.Any("Items", v.Items)}).WithGroup("Group")
	record := slog.NewRecord(time.Time{}, slog.LevelInfo, v.Name, 0)
	record.AddAttrs(slog.Any("Rest", &rest), slog.Any("Words", v.Words))
	if err := handler.Handle(context.Background(), record); err != nil {
		return err
	}
	if bytes.Contains(p.data, []byte(errPlanned.Error())) { // a method's error or panic is logged
		return errPlanned
	}
	return nil
}

func readLog(p *pipe, v *message) error {
	var line struct {
		Msg   string
		Items []item
		Group struct {
			Rest  message
			Words []string
		}
	}
	if err := stdjson.NewDecoder(p).Decode(&line); err != nil {
		return err
	}
	*v = line.Group.Rest
	v.Name, v.Items, v.Words = line.Msg, line.Items, line.Group.Words
	return nil
}

// These two work on copies, which stay on a stack that may move.

func encodeHeader(p *pipe, v *header) error {
	codec, err := binary.NewCodec[header](binary.BigEndian)
	if err == nil {
		local := *v
		p.data = codec.Append(nil, &local)
	}
	return err
}

func decodeHeader(p *pipe, v *header) error {
	codec, err := binary.NewCodec[header](binary.BigEndian)
	if err == nil {
		var local header
		_, err = codec.Decode(p.data, &local)
		*v = local
	}
	return err
}

// A pipe holds encoded bytes. As a reader or writer it may act in the middle of a codec's call.
type pipe struct {
	data  []byte
	read  int
	piece int          // the most that a Read returns, if not zero
	act   func() error // if not nil
}

func (p *pipe) interrupt() error {
	if p.act == nil {
		return nil
	}
	return p.act()
}

func (p *pipe) Write(b []byte) (int, error) {
	if err := p.interrupt(); err != nil {
		return 0, err
	}
	p.data = append(p.data, b...)
	return len(b), nil
}

func (p *pipe) Read(b []byte) (int, error) {
	if p.read == len(p.data) {
		return 0, io.EOF
	}
	if p.piece > 0 {
		b = b[:min(len(b), p.piece)]
	}
	n := copy(b, p.data[p.read:])
	if err := p.interrupt(); err != nil {
		return 0, err
	}
	p.read += n
	return n, nil
}

var errPlanned = errors.New("planned failure")
