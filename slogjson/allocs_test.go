//go:build !race

package slogjson_test

import (
	"io"
	"log/slog"
	"testing"
	"time"

	"github.com/brisk-go/brisk/slogjson"
)

func TestHandleAllocatesNothing(t *testing.T) {
	r := slog.NewRecord(time.Now(), slog.LevelWarn, "message", counters[0])
	r.Add("s", "text", "n", 1000, "x", 0.5, "t", time.Now(), "err", io.EOF, "point", struct{ X, Y int }{1, 2}, slog.Group("g", "ok", true))
	for name, options := range map[string]*slog.HandlerOptions{
		"AddSource":   {AddSource: true},
		"ReplaceAttr": {ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr { return a }},
	} {
		h := slogjson.NewHandler(io.Discard, options).WithAttrs([]slog.Attr{slog.Int("id", 1)}).WithGroup("request")
		for _, r.Level = range []slog.Level{-16, slog.LevelDebug, slog.LevelWarn, 16} {
			if n := testing.AllocsPerRun(100, func() { _ = h.Handle(t.Context(), r) }); n != 0 {
				t.Errorf("%s, %v: %v allocations", name, r.Level, n)
			}
		}
	}
}
