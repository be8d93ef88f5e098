package gen

import (
	"fmt"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
	"github.com/brisk-go/brisk/encoding/json"
)

// appendMethod returns the body of the method that appends the flat struct s.
func (g *generator) appendMethod(s *shape) string {
	return fmt.Sprintf(`if v == nil {
			return append(dst, "null"...), nil
		}
		var e %[1]s.Encoder
		b := %[1]s.BeginOutput(&e, v)
		if b == nil {
			clone := *v // so that v doesn't escape
			return %[2]s.Append(dst, &clone)
		}
		return e.Finish(dst, %[3]s(&e, b, v))`, g.support, g.json, s.encoder)
}

// encoder writes the function that appends the struct s.
func (g *generator) encoder(s *shape) {
	g.printf("\nfunc %s(e *%s.Encoder, b []byte, v *%s) []byte {", s.encoder, g.support, s.alias)
	g.pending = "{"
	begun := false // a member has surely been written
	for n, f := range s.fields {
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
		g.appendValue(f)
		g.pending += quote
		if test != "" {
			g.printf("}")
		}
		begun = begun || test == ""
	}
	last := g.pending + "}"
	g.pending = ""
	g.printf("return append(b, %s...)\n}", gosource.Literal(last))
}

// presence returns the condition on which f is written, or "" if it always is.
func presence(f field) string {
	switch value := "v" + f.path; {
	case f.kind == timeKind && f.OmitZero:
		return "!" + value + ".IsZero()"
	case f.kind == timeKind, f.kind == structKind, !f.OmitEmpty && !f.OmitZero:
		return ""
	case f.kind == stringKind:
		return value + ` != ""`
	case f.kind == boolKind:
		return value
	default:
		return value + " != 0"
	}
}

func (g *generator) appendValue(f field) {
	switch f.kind {
	case structKind:
		g.printf("b = %s(e, b, &v%s)", f.encoder, f.path)
	case timeKind:
		g.printf("b = e.Time(b, v%s)", f.path)
	default:
		g.printf("b = %s.Append%s(e, b, v%s)", g.support, f.kind, f.path)
	}
}
