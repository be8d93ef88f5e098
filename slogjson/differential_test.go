package slogjson_test

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/internal/json/jsontest"
	"github.com/brisk-go/brisk/slogjson"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first seed of the random tests")
	rounds    = flag.Float64("rounds", 1, "multiplies the number of seeds")
)

// A scenario uses handlers that it makes with create, and notes in log whatever else it sees.
type scenario func(create func(*slog.HandlerOptions) slog.Handler, log io.Writer)

// writeMarker shows where each call of Write begins and ends.
type writeMarker struct{ io.Writer }

func (w writeMarker) Write(p []byte) (int, error) {
	_, err := fmt.Fprintf(w.Writer, "Write(%s)\n", p)
	return len(p), err
}

// agree runs s with both handlers, and compares all that happens.
func agree(t *testing.T, name any, s scenario) {
	t.Helper()
	var got, want strings.Builder
	s(func(o *slog.HandlerOptions) slog.Handler { return slogjson.NewHandler(writeMarker{&got}, o) }, &got)
	s(func(o *slog.HandlerOptions) slog.Handler { return slog.NewJSONHandler(writeMarker{&want}, o) }, &want)
	gotLines, wantLines := strings.Split(got.String(), "\n"), strings.Split(want.String(), "\n")
	if len(gotLines) != len(wantLines) {
		t.Fatalf("%.100q: %d lines, want %d", fmt.Sprint(name), len(gotLines), len(wantLines))
	}
	for i, line := range gotLines {
		if writesBadJSON(line) || line != wantLines[i] && !writesBadJSON(wantLines[i]) {
			got, want := jsontest.Excerpts(line, wantLines[i])
			t.Fatalf("%.100q:\n got %s\nwant %s", fmt.Sprint(name), got, want)
		}
	}
}

func writesBadJSON(line string) bool {
	record, written := strings.CutPrefix(line, "Write(")
	return written && !json.Valid([]byte(record))
}

type (
	valuer       func() slog.Value
	endless      struct{}
	pointerError struct{ text string }
	valueError   struct{ text string }
	jsonError    struct{ error }
	textError    struct{ error }
	panicJSON    struct{ with any }
	panicText    struct{ with any }
	panicError   struct{ with any }
	failingJSON  struct{ err error }
)

func (v valuer) LogValue() slog.Value              { return v() }
func (e endless) LogValue() slog.Value             { return slog.AnyValue(e) }
func (e *pointerError) Error() string              { return e.text }
func (e valueError) Error() string                 { return e.text }
func (jsonError) MarshalJSON() ([]byte, error)     { return []byte(` { "code" : "<7>" } `), nil }
func (textError) MarshalText() ([]byte, error)     { return []byte("unused"), nil }
func (p panicJSON) MarshalJSON() ([]byte, error)   { panic(p.with) }
func (p panicText) MarshalText() ([]byte, error)   { panic(p.with) }
func (p panicError) Error() string                 { panic(p.with) }
func (f failingJSON) MarshalJSON() ([]byte, error) { return nil, f.err }

func lazy(v slog.Value) slog.Value { return slog.AnyValue(valuer(func() slog.Value { return v })) }

// oddities are values with a rule of their own.
var oddities = []any{
	nil, io.EOF, errors.New("a\b<b>\xff\u2028"), &pointerError{"p"}, valueError{"v"}, jsonError{io.EOF}, textError{io.EOF},
	(*pointerError)(nil), (*valueError)(nil), (*jsonError)(nil), (*panicJSON)(nil), (*int)(nil), []error{io.EOF, nil},
	panicJSON{"no\f"}, panicJSON{io.EOF}, panicJSON{7}, panicJSON{nil}, &panicText{"no"}, panicError{"no"}, jsonError{},
	struct{ A, B any }{"written first", panicJSON{"no"}}, map[panicText]int{{"key"}: 1}, textError{},
	failingJSON{io.EOF}, failingJSON{panicError{"twice"}}, failingJSON{(*pointerError)(nil)}, failingJSON{},
	make(chan int), func() {}, complex(1, 2), map[bool]int{true: 1}, []float64{1, math.NaN()},
	math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1), 1e21, 1e-7, math.MaxFloat64, math.SmallestNonzeroFloat64,
	float32(0.1), int64(math.MinInt64), uint64(math.MaxUint64), time.Duration(math.MinInt64), true, false,
	"", "\b\f\x00\x7f<&>", []string{"\b\f\x00\x7f<&>"}, []byte("\b"), []byte(nil),
	time.Time{}, time.Now(), time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC), time.Date(-1, 1, 1, 0, 0, 0, 0, time.UTC),
	time.Date(0, 1, 1, 0, 0, 0, 0, time.UTC), time.Unix(1e9, 0).In(time.FixedZone("", 100*3600)),
	time.Unix(1e9, 0).In(time.FixedZone("", -30)), new(time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)),
	slog.LevelWarn + 1, slog.Level(math.MinInt32), new(slog.LevelVar), (*slog.Level)(nil), slog.KindGroup, endless{},
	(*slog.Source)(nil), &slog.Source{}, &slog.Source{Line: 3}, &slog.Source{Function: "f", File: "\b"}, slog.Source{Line: 3},
	[]slog.Attr{}, []slog.Attr{{}}, lazy(slog.GroupValue()), lazy(slog.Value{}), slog.Int("an", 1),
}

func TestOddValues(t *testing.T) {
	for i, v := range oddities {
		agree(t, i, logsEverywhere(v))
	}
}

// logsEverywhere logs v in each place where a value can stand.
func logsEverywhere(v any) scenario {
	return func(create func(*slog.HandlerOptions) slog.Handler, _ io.Writer) {
		replaceAll := &slog.HandlerOptions{ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key != slog.MessageKey {
				return a
			}
			return slog.Any("replaced", v)
		}}
		for _, h := range []slog.Handler{create(nil), create(replaceAll), create(nil).WithGroup("outer")} {
			text, _ := v.(string)
			moment, _ := v.(time.Time)
			for _, a := range []slog.Attr{slog.Any("k"+text, v), slog.Any("", v), slog.Group("g", "k", v)} {
				handle(h, moment, text, a)
				handle(h, moment, text, slog.Int("before", 1), a, slog.Int("after", 2))
				handle(h.WithAttrs([]slog.Attr{a}), moment, text, slog.Int("after", 2))
			}
		}
	}
}

func handle(h slog.Handler, moment time.Time, message string, attrs ...slog.Attr) {
	r := slog.NewRecord(moment, slog.LevelInfo, message, 0)
	r.AddAttrs(attrs...)
	if err := h.Handle(nil, r); err != nil { //nolint:staticcheck // a handler must not need the context
		panic(err)
	}
}

// Long strings are quoted in pieces, whose ends must not change how the bytes around them are read.
func TestLongStrings(t *testing.T) {
	for _, unit := range []string{"a", "\x01", "é", "\u2028", "🍎", "\x80", "\xf0\x9f\x8d", "🍎\x80\x80\x80"} {
		for shift := range 8 {
			text := strings.Repeat("x", shift) + strings.Repeat(unit, (2044+shift*shift*100)/len(unit))
			agree(t, text, func(create func(*slog.HandlerOptions) slog.Handler, _ io.Writer) {
				handle(create(nil), time.Time{}, text, slog.String(text, text))
			})
		}
	}
}

func TestRandomUse(t *testing.T) {
	seeds := 2000.0
	if testing.Short() {
		seeds = 30
	}
	for i := range uint64(max(1, seeds**rounds)) {
		agree(t, fmt.Sprint("-seed ", *firstSeed+i), randomUse(*firstSeed+i))
	}
}

func FuzzHandler(f *testing.F) {
	f.Add("a\b\"<\u2028\xff", 1e-7, int64(1e9), int32(-30), uint64(1))
	f.Add("", math.NaN(), int64(-1e11), int32(86400), uint64(2))
	f.Fuzz(func(t *testing.T, text string, x float64, n int64, offset int32, seed uint64) {
		moment := time.Unix(n, int64(seed%1e9)).In(time.FixedZone("", int(offset)))
		for _, v := range []any{text, errors.New(text), []string{text}, x, n, uint64(n), moment, slog.Level(offset)} {
			agree(t, v, logsEverywhere(v))
		}
		agree(t, seed, randomUse(seed))
	})
}

// randomUse grows a tree of handlers, and logs to all parts of it.
func randomUse(seed uint64) scenario {
	return func(create func(*slog.HandlerOptions) slog.Handler, log io.Writer) {
		g := generator{jsontest.New(seed), log}
		handlers := []slog.Handler{create(g.options())}
		for range 12 {
			h := handlers[max(g.IntN(len(handlers)), g.IntN(len(handlers)))]
			switch g.IntN(4) {
			case 0:
				handlers = append(handlers, h.WithGroup(g.key()))
			case 1:
				handlers = append(handlers, h.WithAttrs(g.attrs(3)))
			default:
				r := slog.NewRecord(jsontest.Pick(g.Gen, g.Time(), time.Time{}), g.level(), g.Text(), jsontest.Pick(g.Gen, counters...))
				r.AddAttrs(g.attrs(3)...)
				fmt.Fprintln(log, h.Enabled(nil, r.Level), h.Handle(nil, r)) //nolint:staticcheck // as in handle
			}
		}
	}
}

// counters has places in the program, and numbers that are none.
var counters = func() []uintptr {
	pcs := make([]uintptr, 4)
	return append(pcs[:runtime.Callers(0, pcs)], 0, 1)
}()

// types is a fixed set, because reflect never frees one.
var types = func() (all []reflect.Type) {
	for seed := range uint64(60) {
		all = append(all, jsontest.New(seed).Type())
	}
	return all
}()

type generator struct {
	*jsontest.Gen
	log io.Writer
}

func (g generator) level() slog.Level { return slog.Level(g.IntN(11)*4 - 20 + g.IntN(4)/3) }

func (g generator) key() string {
	return jsontest.Pick(g.Gen, "", "a", "b", "{", slog.TimeKey, g.Text())
}

func (g generator) options() *slog.HandlerOptions {
	if g.OneIn(5) {
		return nil
	}
	o := &slog.HandlerOptions{AddSource: g.OneIn(2), Level: jsontest.Pick[slog.Leveler](g.Gen, nil, g.level())}
	if g.OneIn(2) {
		o.ReplaceAttr = g.replacer(jsontest.Pick(g.Gen, 1, 4, 20))
	}
	return o
}

// anchors are keys that no ReplaceAttr drops, and each group has one. The standard handler is no
// reference once it has dropped a whole group.
var anchors = []string{"anchor", "function", "file", "line"}

// replacer returns a ReplaceAttr that notes its calls, and changes one attribute in n.
func (g generator) replacer(n int) func([]string, slog.Attr) slog.Attr {
	return func(groups []string, a slog.Attr) slog.Attr {
		fmt.Fprintf(g.log, "ReplaceAttr(%#v, %q, %T)\n", groups, a.Key, a.Value.Any())
		if source, ok := a.Value.Any().(*slog.Source); ok && a.Key == slog.SourceKey && source != nil && g.OneIn(2) {
			source.File = "" // in place, as programs do to shorten it
		}
		if !g.OneIn(n) || slices.Contains(anchors, a.Key) {
			return a
		}
		// The members of a new group are replaced too, so those must be rare enough to end.
		return jsontest.Pick(g.Gen, slog.Attr{}, slog.Attr{}, slog.Attr{Key: g.key(), Value: a.Value}, g.attr(g.IntN(2)))
	}
}

func (g generator) attrs(depth int) []slog.Attr {
	attrs := make([]slog.Attr, g.IntN(jsontest.Pick(g.Gen, 2, 4, 8)))
	for i := range attrs {
		if !g.OneIn(8) {
			attrs[i] = g.attr(depth)
		}
	}
	return attrs
}

func (g generator) attr(depth int) slog.Attr { return slog.Attr{Key: g.key(), Value: g.value(depth)} }

// clearUnorderedMaps empties the maps in which two keys may both fail, or have the same text.
// The standard handler's own output for those varies from run to run.
func (g generator) clearUnorderedMaps() {
	for _, v := range g.References {
		if v.Kind() == reflect.Map && v.Len() > 1 && v.Type().Key() != reflect.TypeFor[string]() {
			v.Clear()
		}
	}
	g.References = nil
}

func (g generator) value(depth int) slog.Value {
	switch choice := g.IntN(10); {
	case choice < 2 && depth > 0:
		return slog.GroupValue(append(g.attrs(depth-1), slog.Int(anchors[0], 0))...)
	case choice == 2:
		v := g.value(depth)
		return slog.AnyValue(valuer(func() slog.Value {
			fmt.Fprintln(g.log, "LogValue")
			return v
		}))
	case choice == 3:
		v := jsontest.Pick(g.Gen, oddities...)
		if _, isGroup := v.([]slog.Attr); !isGroup {
			return slog.AnyValue(v)
		}
	case choice == 4:
		v := g.Value(jsontest.Pick(g.Gen, types...))
		g.clearUnorderedMaps()
		return slog.AnyValue(jsontest.Pick(g.Gen, v, v.Addr()).Interface())
	}
	zero := jsontest.Pick[any](g.Gen, "", 0, uint(0), 0.0, false, time.Second, time.Time{})
	return slog.AnyValue(g.Value(reflect.TypeOf(zero)).Interface())
}

// After a group has been dropped, the line is still JSON, and ReplaceAttr is told where each attribute lies.
func TestDroppedGroups(t *testing.T) {
	options := &slog.HandlerOptions{ReplaceAttr: func(groups []string, a slog.Attr) slog.Attr {
		if a.Key != "kept" {
			return slog.Attr{}
		}
		return slog.String(a.Key, strings.Join(groups, "/"))
	}}
	var tree func(g *jsontest.Gen, depth int) []slog.Attr
	tree = func(g *jsontest.Gen, depth int) (attrs []slog.Attr) {
		for i := range g.IntN(4) {
			a := slog.Int(jsontest.Pick(g, "kept", "secret", "secret"), 0)
			if depth > 0 && g.OneIn(2) {
				a = slog.GroupAttrs(jsontest.Pick(g, "", fmt.Sprint("g", i)), tree(g, depth-1)...)
			}
			attrs = append(attrs, a)
		}
		return attrs
	}
	var check func(object map[string]any, path []string) bool
	check = func(object map[string]any, path []string) bool {
		for key, value := range object {
			inner, isGroup := value.(map[string]any)
			if isGroup && !check(inner, append(path, key)) || !isGroup && value != strings.Join(path, "/") {
				return false
			}
		}
		return true
	}
	for seed := range uint64(500) {
		g := jsontest.New(seed)
		var line strings.Builder
		handle(slogjson.NewHandler(&line, options).WithAttrs(tree(g, 2)).WithGroup("w").WithAttrs(tree(g, 2)), time.Time{}, "", tree(g, 3)...)
		var record map[string]any
		if err := json.Unmarshal([]byte(line.String()), &record); err != nil || !check(record, nil) {
			t.Fatalf("seed %d: %s: %v", seed, &line, err)
		}
	}
}
