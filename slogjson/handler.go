package slogjson

import (
	"context"
	"io"
	"log/slog"
	"slices"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
)

// A Handler is a [slog.Handler] that writes each record as one line of JSON.
// It is safe for concurrent use.
type Handler struct {
	out     *output
	options slog.HandlerOptions

	members string   // from WithAttrs, in the groups that they have opened
	groups  []string // from WithGroup
	opened  int      // how many of groups are open after members
	pending string   // opens the others, once there is something to put in them
}

// An output is shared by a Handler and all those that are derived from it.
type output struct {
	mu sync.Mutex
	w  io.Writer
}

func (o *output) write(line []byte) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	_, err := o.w.Write(line)
	return err
}

// NewHandler returns a Handler that writes to w. If opts is nil, it has the default options.
func NewHandler(w io.Writer, opts *slog.HandlerOptions) *Handler {
	h := &Handler{out: &output{w: w}}
	if opts != nil {
		h.options = *opts
	}
	return h
}

// Enabled reports whether level reaches that of the options.
func (h *Handler) Enabled(_ context.Context, level slog.Level) bool {
	if h.options.Level == nil {
		return level >= slog.LevelInfo
	}
	return level >= h.options.Level.Level()
}

// WithAttrs returns a Handler that adds attrs to each record. They are encoded once, now.
func (h *Handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	if !slices.ContainsFunc(attrs, isPresent) {
		return h
	}
	e := newEncoder(h.options.ReplaceAttr)
	defer e.release()
	e.resume(h)
	e.splice(h.pending)
	if !e.attrs(attrs) {
		return h
	}
	return &Handler{out: h.out, options: h.options, members: string(e.line), groups: h.groups, opened: len(h.groups)}
}

func isPresent(a slog.Attr) bool { return a.Value.Kind() != slog.KindGroup || len(a.Value.Group()) > 0 }

// WithGroup returns a Handler that puts all later attributes in an object with the given name.
func (h *Handler) WithGroup(name string) slog.Handler {
	e := newEncoder(nil)
	defer e.release()
	e.line.Raw(h.pending)
	e.key(name)
	e.line.Byte('{')
	derived := *h
	derived.groups, derived.pending = append(slices.Clip(h.groups), name), string(e.line)
	return &derived
}

// Handle writes r as [slog.JSONHandler.Handle] does, in one call of the writer, which no other
// call overlaps. It returns the writer's error. A value that can't be encoded is no error,
// but is replaced by a string that says why.
func (h *Handler) Handle(_ context.Context, r slog.Record) error {
	e := newEncoder(h.options.ReplaceAttr)
	e.line.Byte('{')
	if e.replace == nil {
		e.header(&r, h.options.AddSource)
	} else {
		e.replacedHeader(&r, h.options.AddSource)
	}
	e.resume(h)
	depth := h.opened
	if r.NumAttrs() > 0 {
		start, kept := len(e.line), false
		e.splice(h.pending)
		r.Attrs(func(a slog.Attr) bool {
			kept = e.attr(&a) || kept
			return true
		})
		if kept {
			depth = len(h.groups)
		} else {
			e.line = e.line[:start]
		}
	}
	for range depth {
		e.line.Byte('}')
	}
	e.line.Raw("}\n")
	e.line = mem.Fit(e.line) // many calls may queue behind a writer that blocks
	err := h.out.write(e.line)
	e.release()
	return err
}
