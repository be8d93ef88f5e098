package slogjson

import (
	"log/slog"
	"sync/atomic"
)

// source writes the parts of s that are set as a group, and reports whether that was kept.
func (e *encoder) source(name string, s *slog.Source) bool {
	if s == nil {
		return false
	}
	parts := make([]slog.Attr, 0, 3)
	if s.Function != "" {
		parts = append(parts, slog.String("function", s.Function))
	}
	if s.File != "" {
		parts = append(parts, slog.String("file", s.File))
	}
	if s.Line != 0 {
		parts = append(parts, slog.Int("line", s.Line))
	}
	return len(parts) > 0 && e.group(name, parts)
}

// A site is a place in the program that logs. It never changes.
type site struct {
	pc     uintptr
	source slog.Source
	member string // source as JSON, with a comma before it; empty if the place isn't known
}

const siteBits = 12

// sites is a direct-mapped cache, since finding a place costs more than the rest of a record.
var sites [1 << siteBits]atomic.Pointer[site]

func siteOf(pc uintptr) *site {
	const golden = 0x9e3779b97f4a7c15
	slot := &sites[uint64(pc)*golden>>(64-siteBits)]
	if s := slot.Load(); s != nil && s.pc == pc {
		return s
	}
	s := &site{pc: pc}
	if source := (slog.Record{PC: pc}).Source(); source != nil {
		e := newEncoder(nil)
		defer e.release()
		e.comma = true
		e.source(slog.SourceKey, source)
		s.source, s.member = *source, string(e.line)
	}
	slot.Store(s)
	return s
}
