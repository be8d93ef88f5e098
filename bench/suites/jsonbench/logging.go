package jsonbench

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"runtime"
	"time"

	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/slogjson"
)

// loggingSuite times slogjson and slog.JSONHandler, writing to a buffer. The rows "handle" are the
// handler alone. The rows "log" add what a Logger spends on a record: the clock, the caller and the attributes.
func loggingSuite() measure.Suite {
	errTimeout := errors.New("dial tcp 10.0.0.7:5432: i/o timeout")
	plain := func(v *workload.Large) []slog.Attr {
		return []slog.Attr{
			slog.String("id", v.ID), slog.String("status", v.Status), slog.Int64("number", v.Number), slog.Bool("paid", v.Paid),
			slog.Duration("took", time.Duration(v.Number)), slog.Any("err", errTimeout),
		}
	}
	with := func(part func(*workload.Large) any) func(*workload.Large) []slog.Attr {
		return func(v *workload.Large) []slog.Attr {
			return []slog.Attr{slog.String("id", v.ID), slog.Any("value", part(v))}
		}
	}
	unchanged := func(_ []string, a slog.Attr) slog.Attr { return a }
	records := []logged{
		{"struct-small", nil, with(func(v *workload.Large) any { return v.Items[0] })},
		{"struct-medium", nil, with(func(v *workload.Large) any { return v.Customer })},
		{"struct-large", nil, with(func(v *workload.Large) any { return v })},
		{"plain", nil, plain},
		{"plain-source", &slog.HandlerOptions{AddSource: true}, plain},
		{"plain-replace", &slog.HandlerOptions{ReplaceAttr: unchanged}, plain},
	}
	var rows []measure.Row
	for _, operation := range []string{"handle", "log"} {
		for _, l := range records {
			prepare := func() (measure.Job, error) { return l.job(operation == "log"), nil }
			rows = append(rows, measure.Row{Operation: operation, Workload: l.name, Prepare: prepare})
		}
	}
	return toolSuite("slog", standard.name, brisk.name, rows...)
}

// A logged is a kind of record about an order.
type logged struct {
	name    string
	options *slog.HandlerOptions
	attrs   func(*workload.Large) []slog.Attr
}

func (l logged) job(viaLogger bool) measure.Job {
	const message = "order updated"
	ctx, orders := context.Background(), workload.Larges()
	pc, _, _, _ := runtime.Caller(0)
	records, attrs, want := make([]slog.Record, len(orders)), make([][]slog.Attr, len(orders)), make([][]byte, len(orders))
	for i := range orders {
		records[i], attrs[i] = slog.NewRecord(time.Now(), slog.LevelInfo, message, pc), l.attrs(&orders[i])
		records[i].AddAttrs(attrs[i]...)
		var out bytes.Buffer
		want[i] = must(&out, slog.NewJSONHandler(&out, l.options).Handle(ctx, records[i])).Bytes()
	}
	trial := func(library string, create func(io.Writer) slog.Handler) measure.Trial {
		var out bytes.Buffer
		logger := slog.New(create(&out))
		return measure.Trial{
			Library: library,
			Run: func(i int) (any, error) {
				if out.Reset(); viaLogger {
					logger.LogAttrs(ctx, slog.LevelInfo, message, attrs[i]...)
					return nil, nil
				}
				return nil, logger.Handler().Handle(ctx, records[i])
			},
			Agrees: func(i int) bool {
				out.Reset()
				return logger.Handler().Handle(ctx, records[i]) == nil && bytes.Equal(out.Bytes(), want[i])
			},
		}
	}
	return measure.Job{Messages: len(records), Size: meanSize(want), Trials: []measure.Trial{
		trial(standard.name, func(w io.Writer) slog.Handler { return slog.NewJSONHandler(w, l.options) }),
		trial(brisk.name, func(w io.Writer) slog.Handler { return slogjson.NewHandler(w, l.options) }),
	}}
}
