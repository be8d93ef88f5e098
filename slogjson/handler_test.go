package slogjson_test

import (
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/slogtest"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/slogjson"
)

func TestSlogtest(t *testing.T) {
	var out bytes.Buffer
	slogtest.Run(t, func(*testing.T) slog.Handler {
		out.Reset()
		return slogjson.NewHandler(&out, &slog.HandlerOptions{AddSource: true})
	}, func(t *testing.T) (members map[string]any) {
		if err := json.Unmarshal(out.Bytes(), &members); err != nil {
			t.Fatal(err)
		}
		return members
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestWritesAreSerialized(t *testing.T) {
	const goroutines, records = 4, 50
	busy, lines := false, 0
	root := slog.New(slogjson.NewHandler(writerFunc(func(p []byte) (int, error) {
		if busy {
			t.Error("two writes overlap")
		}
		busy = true
		runtime.Gosched()
		var line struct{ Owner, Again int }
		if err := json.Unmarshal(p, &line); err != nil || line.Owner != line.Again {
			t.Errorf("%s: %v", p, err)
		}
		busy, lines = false, lines+1
		return len(p), nil
	}), &slog.HandlerOptions{AddSource: true}))
	var group sync.WaitGroup
	for owner := range goroutines {
		group.Go(func() {
			for range records {
				root.With("owner", owner).Info("", "again", owner)
			}
		})
	}
	if group.Wait(); lines != goroutines*records {
		t.Errorf("got %d lines", lines)
	}
}

func TestWriterFaultsPass(t *testing.T) {
	calls := 0
	h := slogjson.NewHandler(writerFunc(func([]byte) (int, error) {
		if calls++; calls == 1 {
			panic("broken")
		}
		return 0, io.ErrClosedPipe
	}), nil)
	func() {
		defer func() {
			if p := recover(); p != "broken" {
				t.Errorf("got the panic %v", p)
			}
		}()
		_ = h.Handle(t.Context(), slog.Record{})
	}()
	for range 2 {
		if err := h.Handle(t.Context(), slog.Record{}); err != io.ErrClosedPipe {
			t.Errorf("got %v", err)
		}
	}
	if calls != 3 {
		t.Errorf("got %d writes", calls)
	}
}

func TestLoggingWithinARecord(t *testing.T) {
	agree(t, "nested", func(create func(*slog.HandlerOptions) slog.Handler, _ io.Writer) {
		h := create(nil)
		handle(h, time.Time{}, "outer", slog.Any("k", valuer(func() slog.Value {
			handle(h, time.Time{}, "inner", slog.Int("n", 1))
			return slog.IntValue(2)
		})))
	})
}

func TestOptions(t *testing.T) {
	level := new(slog.LevelVar)
	options := &slog.HandlerOptions{Level: level}
	h := slogjson.NewHandler(io.Discard, options).WithGroup("g")
	options.Level = slog.LevelError // too late: they were copied
	if level.Set(slog.LevelDebug); !h.Enabled(t.Context(), slog.LevelDebug) {
		t.Error("the handler doesn't follow its LevelVar")
	}
}

// What follows the start is a stack trace, which names the handler's own functions.
func TestPanickingLogValuer(t *testing.T) {
	var out strings.Builder
	handle(slogjson.NewHandler(&out, nil), time.Time{}, "", slog.Any("k", valuer(nil)))
	if !strings.HasPrefix(out.String(), `{"level":"INFO","msg":"","k":"LogValue panicked\ncalled from `) || !json.Valid([]byte(out.String())) {
		t.Errorf("got %s", &out)
	}
}

func TestBriskTagsAndMasksApply(t *testing.T) {
	type account struct {
		Balance float64 `json:"balance" brisk:"precision=2"`
		Secret  string  `json:"secret"`
	}
	mask, err := brisk.NewMask[account]("balance")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	handle(slogjson.NewHandler(&out, nil), time.Time{}, "", slog.Any("k", mask.Apply(account{1.5, "hidden"})))
	if want := `{"level":"INFO","msg":"","k":{"balance":1.50}}` + "\n"; out.String() != want {
		t.Errorf("got %s", &out)
	}
}
