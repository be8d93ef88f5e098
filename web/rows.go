package web

import (
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/csv/csvcodec"
	"github.com/brisk-go/brisk/internal/http/bypass"
)

// A rowEncoder writes the row at a fixed address, each time in one piece.
type rowEncoder interface {
	WriteRow() error
	// Close writes what follows the last row, if anything.
	Close() error
}

// newRowEncoder returns an error if a T has no form in out's.
func newRowEncoder[T any](s *settings, out *outlet, row *T, view view) (rowEncoder, error) {
	t := reflect.TypeFor[T]()
	if out.form == asCSV {
		if err := bypass.CSV.CheckType(t, schema.Encoding); err != nil {
			return nil, err
		}
		return csvcodec.NewRowWriter(out, row, s.csv, view.mask)
	}
	e := &framedRows{out: out, view: view, pretty: view.pretty && out.form == asArray, value: func() any { return row }}
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		e.value = func() any { return *row }
	}
	if t.Kind() != reflect.Pointer && (t.Kind() != reflect.Interface || schema.UnionOf(t) != nil) {
		e.fixed = view.apply(row)
	}
	return e, e.pickCodec(s, t)
}

// framedRows has a codec encode each row, and its stream's form frame it.
type framedRows struct {
	out    *outlet
	codec  brisk.Codec
	guard  *bypass.Guard // nil for a json.Config
	view   view
	pretty bool

	value func() any // returns the row, or its address if that has more methods
	fixed any        // what the codec is given, if that is the same for each row
	count int
	head  []byte // what goes before the row at hand
}

func (e *framedRows) pickCodec(s *settings, t reflect.Type) error {
	f := e.out.form.format
	i := s.codecFor(f)
	// JSON's other codecs are only for the types that they serve.
	if f == format.JSON && (i < 0 || !s.guards[i].Serves(t)) {
		e.codec = &s.json
		return bypass.JSON.CheckType(t, schema.Encoding)
	}
	e.codec, e.guard = s.codecs[i], s.guards[i]
	if err := s.checkEncodable(i, t); err != nil {
		return err
	}
	// Its rows would be of several types, which the wire doesn't tell apart.
	if _, isPlain := e.codec.(protobuf.Config); isPlain && t.Kind() == reflect.Interface {
		return fmt.Errorf("web: Protobuf has no form for the interface %v", t)
	}
	return nil
}

func (e *framedRows) encode(text *buffer) (err error) {
	row := e.fixed
	if row == nil {
		row = e.view.apply(e.value())
	}
	if e.guard != nil {
		if err := e.guard.CheckValue(e.value()); err != nil {
			return err
		}
	}
	text.bytes, err = e.codec.Append(text.bytes, row)
	return err
}

func (e *framedRows) WriteRow() error {
	text := newBuffer() // which an idle stream doesn't hold
	defer text.free()
	if err := e.encode(text); err != nil {
		return err
	}
	e.head = e.head[:0]
	if err := e.out.form.frame(e, text); err != nil {
		return err
	}
	e.count++
	text.bytes = mem.Fit(text.bytes) // the client may be slow
	return e.out.add(e.head, text.bytes)
}

func (e *framedRows) Close() error {
	end := "]\n"
	switch {
	case e.out.form != asArray:
		end = ""
	case e.count == 0:
		end = "[]\n"
	case e.pretty:
		end = "\n]\n"
	}
	_, err := e.out.Write([]byte(end))
	return err
}
