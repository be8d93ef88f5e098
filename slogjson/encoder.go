package slogjson

import (
	"log/slog"
	"strings"
	"sync"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/slogjson/internal/logline"
)

// An encoder builds the members of one line.
type encoder struct {
	line  logline.Line
	comma bool // whether the next member needs one

	replace  func([]string, slog.Attr) slog.Attr
	groups   []string // the open ones, for replace
	tracking bool     // whether groups is in use, which it is not for the built-in attributes
}

var encoders = sync.Pool{New: func() any {
	return &encoder{line: make(logline.Line, 0, 2<<10), groups: make([]string, 0, 8)}
}}

func newEncoder(replace func([]string, slog.Attr) slog.Attr) *encoder {
	e := encoders.Get().(*encoder)
	e.line, e.comma, e.replace, e.tracking = e.line[:0], false, replace, false
	return e
}

func (e *encoder) release() {
	if mem.Oversized(cap(e.line), len(e.line)) {
		return
	}
	if e.replace != nil {
		clear(e.groups[:cap(e.groups)])
		e.replace = nil
	}
	encoders.Put(e)
}

// header writes the built-in attributes where there is no ReplaceAttr.
func (e *encoder) header(r *slog.Record, addSource bool) {
	if !r.Time.IsZero() {
		e.line.Raw(`"` + slog.TimeKey + `":`)
		e.time(r.Time)
		e.line.Byte(',')
	}
	e.line.Raw(`"` + slog.LevelKey + `":`)
	e.line.Quote(levelName(r.Level))
	if addSource {
		e.line.Raw(siteOf(r.PC).member)
	}
	e.line.Raw(`,"` + slog.MessageKey + `":`)
	e.line.Quote(r.Message)
	e.comma = true
}

func (e *encoder) replacedHeader(r *slog.Record, addSource bool) {
	if !r.Time.IsZero() {
		e.attr(new(slog.Time(slog.TimeKey, r.Time)))
	}
	e.attr(&slog.Attr{Key: slog.LevelKey, Value: levelValue(r.Level)})
	if addSource {
		source := siteOf(r.PC).source // a copy, as ReplaceAttr may change it
		e.attr(new(slog.Any(slog.SourceKey, &source)))
	}
	e.attr(new(slog.String(slog.MessageKey, r.Message)))
}

// resume writes the members that h has from WithAttrs.
func (e *encoder) resume(h *Handler) {
	e.splice(h.members)
	if e.replace != nil {
		e.tracking, e.groups = true, append(e.groups[:0], h.groups...)
	}
}

// splice writes members that were encoded earlier, and may end by opening a group.
func (e *encoder) splice(members string) {
	if members != "" {
		e.separate()
		e.line.Raw(members)
		e.comma = !strings.HasSuffix(members, "{")
	}
}

func (e *encoder) separate() {
	if e.comma {
		e.line.Byte(',')
	}
}

func (e *encoder) key(name string) {
	e.separate()
	e.line.Quote(name)
	e.line.Byte(':')
	e.comma = true
}

// attrs reports whether any attribute was kept.
func (e *encoder) attrs(attrs []slog.Attr) (kept bool) {
	for _, a := range attrs {
		kept = e.attr(&a) || kept
	}
	return kept
}

// attr writes a, which it may change, and reports whether it was kept.
func (e *encoder) attr(a *slog.Attr) bool {
	kind := resolve(&a.Value)
	if e.replace != nil && kind != slog.KindGroup {
		var groups []string
		if e.tracking {
			groups = e.groups
		}
		*a = e.replace(groups, *a)
		kind = resolve(&a.Value)
	}
	switch kind {
	case slog.KindGroup:
		return e.group(a.Key, a.Value.Group())
	case slog.KindAny:
		v := a.Value.Any()
		if source, ok := v.(*slog.Source); ok {
			return e.source(a.Key, source)
		}
		if v == nil && a.Key == "" {
			return false
		}
		e.key(a.Key)
		e.object(v)
	default:
		e.key(a.Key)
		e.scalar(kind, &a.Value)
	}
	return true
}

// resolve spares ordinary values the cost of Resolve.
func resolve(v *slog.Value) slog.Kind {
	if kind := v.Kind(); kind != slog.KindLogValuer {
		return kind
	}
	*v = v.Resolve()
	return v.Kind()
}

// group writes attrs as an object, or in place if it has no name, and reports whether it was kept.
// To slog, a group that had no attributes to begin with is kept, though it writes nothing.
func (e *encoder) group(name string, attrs []slog.Attr) bool {
	if len(attrs) == 0 {
		return true
	}
	start, comma, depth := len(e.line), e.comma, len(e.groups)
	if name != "" {
		e.key(name)
		e.line.Byte('{')
		if e.comma = false; e.tracking {
			e.groups = append(e.groups, name)
		}
	}
	if !e.attrs(attrs) {
		e.line, e.comma, e.groups = e.line[:start], comma, e.groups[:depth]
		return false
	}
	if name != "" {
		e.line.Byte('}')
		if e.comma = true; e.tracking {
			e.groups = e.groups[:len(e.groups)-1]
		}
	}
	return true
}
