package slogjson

import (
	"fmt"
	"log/slog"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/brisk-go/brisk/encoding/json"
)

func (e *encoder) scalar(kind slog.Kind, v *slog.Value) {
	switch kind {
	case slog.KindString:
		e.line.Quote(v.String())
	case slog.KindInt64:
		e.line.Int(v.Int64())
	case slog.KindUint64:
		e.line.Uint(v.Uint64())
	case slog.KindDuration:
		e.line.Int(int64(v.Duration()))
	case slog.KindBool:
		e.line = strconv.AppendBool(e.line, v.Bool())
	case slog.KindTime:
		e.time(v.Time())
	case slog.KindFloat64:
		if f := v.Float64(); !e.line.Float(f) {
			e.object(f) // for the error
		}
	default: // a kind that a later Go has added
		e.line.Raw(standardValue(*v))
	}
}

func (e *encoder) time(t time.Time) {
	if e.line.Time(t) {
		return
	}
	// For a year that RFC 3339 can't hold, Go 1.26 writes the string of an error and then that of the time.
	text := standardValue(slog.TimeValue(t))
	if joint := strings.Index(text, `""`); joint > 0 {
		text = text[:joint+1]
	}
	e.line.Raw(text)
}

var objects = json.Config{}.WithHTMLEscaping(false)

// object writes a value of any type, or a string that says why it can't.
func (e *encoder) object(v any) {
	defer func() {
		if p := recover(); p != nil {
			e.line.Quote(describePanic(v, p))
		}
	}()
	switch v := v.(type) {
	case slog.Level: // every record has one, if there is a ReplaceAttr
		e.line.Quote(levelName(v))
		return
	case error:
		if _, marshals := v.(json.Marshaler); !marshals {
			e.line.Quote(v.Error())
			return
		}
	}
	var err error
	if e.line, err = objects.Append(e.line, v); err != nil {
		e.line.Quote("!ERROR:" + fmt.Sprint(err))
	}
}

// describePanic puts a panic down to v if that is a nil pointer, whatever its cause.
func describePanic(v, p any) string {
	if v := reflect.ValueOf(v); v.Kind() == reflect.Pointer && v.IsNil() {
		return "<nil>"
	}
	return "!PANIC: " + fmt.Sprint(p)
}
