package payloadtest

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// scalars holds groups of values that one Go type or another can hold.
var scalars = [][]string{
	{"true", "false"},
	{"0", "1", "127", "128", "255", "256", "65536", "4294967296", "-1", "-32", "-33", "-128", "-129", "-32769", "-2147483649", "-9223372036854775808"},
	{"1", "9007199254740993", "9223372036854775807", "9223372036854775808", "18446744073709551615"},
	{"0", "-1", "18446744073709551615", "18446744073709551616", "-9223372036854775809"},
	{"0.0", "-0", "1.50", "1e3", "1E+21", "5e-324", "0.30000000000000004", "7", "1e-7"},
	{"0.1", "9007199254740993", "1e400", "1e-400", "0.10000000000000001", "3.14159265358979323846"},
	{`""`, `"a"`, `"<é>"`, `"\u00e9\/\n"`, `"\u2028"`, "\"\u2029\"", `"` + strings.Repeat("x", 32) + `"`, `"` + strings.Repeat("y", 300) + `"`},
	{`"2024-02-29T12:00:00Z"`, `"1969-12-31T23:59:59.5+05:30"`, `"1970-01-01T00:00:00Z"`, `"0001-01-01T00:00:00Z"`, `"9999-12-31T23:59:59.999999999Z"`},
	{`"2024-02-29T12:00:00Z"`, `"2024-02-29T12:00:00.500Z"`, `"2024-02-29T12:00:00+00:00"`, `"0000-01-01T00:00:00Z"`, `"2024-02-29T12:00:00\u005a"`},
	{`"ok"`, `"ok"`, `"\ud800"`},
	{"null"},
}

var (
	plainKeys = []string{"id", "ID", "Id", "name", "items", "user_id", "userId", "a.b", "a", "b", "-", "$ref", "two words", "2fa", "名前", "type", "K", "\u212a", "<b>", "message", "time", "*"}
	oddKeys   = []string{"", "a,b", `q\"`, "`", `\\`, `\n`, `\u001b[2J`, "*/", "it's", "€", `\udc00`}
)

// A maker writes values that are alike, as those of one field are.
type maker func(depth int) string

type generator struct{ *rand.Rand }

func (g generator) pick(list []string) string { return list[g.IntN(len(list))] }

func (g generator) several(most int, one func() string) string {
	parts := make([]string, g.IntN(most+1))
	for i := range parts {
		parts[i] = one()
	}
	return strings.Join(parts, g.pick([]string{",", ", "}))
}

func (g generator) maker(levels int, outer []*maker) maker {
	choice := g.IntN(16)
	if levels == 0 {
		choice = g.IntN(6)
	}
	switch {
	case choice == 0 && len(outer) > 0:
		again, end := outer[g.IntN(len(outer))], g.pick([]string{"null", "{}"})
		return func(depth int) string {
			if depth > 5 {
				return end
			}
			return (*again)(depth + 1)
		}
	case choice < 6:
		group := scalars[g.IntN(len(scalars))]
		group = group[:1+g.IntN(len(group))]
		return func(int) string { return g.pick(group) }
	case choice < 9:
		usual, other := g.maker(levels-1, outer), maker(func(int) string { return "null" })
		if choice == 8 {
			other = g.maker(levels-1, outer)
		}
		return func(depth int) string { return []maker{usual, usual, other}[g.IntN(3)](depth) }
	case choice < 11:
		element := g.maker(levels-1, outer)
		return func(depth int) string { return "[" + g.several(3, func() string { return element(depth + 1) }) + "]" }
	case choice < 12:
		element := g.maker(levels-1, outer)
		return func(depth int) string {
			return "{" + g.several(3, func() string { return fmt.Sprintf(`"%d":%s`, g.IntN(30), element(depth+1)) }) + "}"
		}
	}
	return g.object(levels, outer)
}

func (g generator) object(levels int, outer []*maker) maker {
	var self maker
	var members []maker
	for range 1 + g.IntN(6) {
		key, value, absent := g.pick(plainKeys), g.maker(levels-1, append(outer[:len(outer):len(outer)], &self)), g.IntN(3)
		if g.IntN(40) == 0 {
			key = g.pick(oddKeys)
		}
		members = append(members, func(depth int) string {
			if g.IntN(4) < absent {
				return ""
			}
			return `"` + key + `": ` + value(depth+1) + ","
		})
	}
	self = func(depth int) (text string) {
		for _, member := range members {
			text += member(depth)
		}
		return "{" + strings.TrimSuffix(text, ",") + "}"
	}
	return self
}

func randomMessages(seed uint64) (messages []string) {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	next := g.object(4, nil)
	if seed%4 == 0 {
		next = g.maker(4, nil)
	}
	for range 1 + g.IntN(12) {
		messages = append(messages, next(0))
	}
	return messages
}
