package gen

import (
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/encoding/json"
)

// encoder writes the function that appends the struct s.
func (g *generator) encoder(s *shape) {
	g.printf("\nfunc %[1]s(e *%[2]s.Encoder, b []byte, v *%[3]s, depth %[2]s.Depth) []byte {", s.encoder, g.support, g.spell(s.typ))
	if s.leadsTo(s, map[*shape]bool{}) {
		g.printf("if e.Deep(depth) {\nreturn e.Struct(b, v, depth)\n}")
	}
	g.pending = "{"
	begun := false // a member has surely been written
	for n, f := range s.fields {
		if f.kind == engineKind {
			g.printf("b = e.Field(b, v, %d, depth) // %s", n, f.path)
			continue
		}
		test := presence(f)
		if test != "" {
			g.printf("if %s {", test)
		}
		if begun {
			g.pending += ","
		} else if n > 0 {
			g.printf("if b[len(b)-1] != '{' {\nb = append(b, ',')\n}")
		}
		quote := ""
		if f.String {
			quote = `"`
		}
		g.pending += string(json.AppendString(nil, f.Name)) + ":" + quote
		g.appendValue(f.shape, f.path, nesting{}, test != "")
		if g.pending += quote; test != "" {
			g.printf("}")
		}
		begun = begun || test == ""
	}
	last := g.pending + "}"
	g.pending = ""
	g.printf("return append(b, %s...)\n}", literal(last))
}

// presence returns the condition on which f is written, or "" if it always is.
func presence(f field) string {
	switch {
	case f.kind == timeKind && f.OmitZero:
		return "!" + f.path + ".IsZero()"
	case f.kind == timeKind, f.kind == structKind, !f.OmitEmpty && !f.OmitZero:
		return ""
	case f.kind == pointerKind && f.elem.kind == timeKind && f.OmitZero:
		return f.path + " != nil && !" + f.path + ".IsZero()"
	case f.kind == sliceKind && f.OmitEmpty:
		return "len(" + f.path + ") != 0"
	case f.kind == sliceKind, f.kind == pointerKind:
		return f.path + " != nil"
	case f.kind == stringKind:
		return f.path + ` != ""`
	case f.kind == boolKind:
		return f.path
	}
	return f.path + " != 0"
}

// A nesting counts what lies between a struct and a value within one of its fields.
type nesting struct{ slices, pointers int }

// appendValue writes the code for the addressable expression value, which may be known not to be nil.
func (g *generator) appendValue(s *shape, value string, in nesting, notNil bool) {
	if !notNil && s.elem != nil {
		g.printf("if %s == nil {\nb = append(b, `null`...)\n} else {", value)
		defer g.printf("}")
	}
	target, pointed := strings.CutPrefix(value, "*")
	switch s.kind {
	case pointerKind:
		in.pointers++
		g.appendValue(s.elem, "*"+value, in, false)
	case sliceKind:
		index := strings.Repeat("i", in.slices+1)
		g.pending += "["
		g.printf("for %[1]s := range %[2]s {\nif %[1]s > 0 {\nb = append(b, ',')\n}", index, value)
		if in.slices++; pointed {
			value = "(" + value + ")"
		}
		g.appendValue(s.elem, fmt.Sprintf("%s[%s]", value, index), in, false)
		g.printf("}")
		g.pending = "]"
	case structKind:
		if !pointed {
			target = "&" + value
		}
		g.printf("b = %s(e, b, %s, depth.Inside(%d, %d))", s.encoder, target, in.slices, in.pointers)
	case timeKind:
		g.printf("b = %s.AppendTime(e, b, %s, %t)", g.support, value, pointed)
	default:
		g.printf("b = %s.Append%s(e, b, %s)", g.support, s.kind, value)
	}
}
