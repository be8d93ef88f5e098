package gen

import (
	"fmt"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

// decodeMethod returns the body of the method that decodes the flat struct s.
func (g *generator) decodeMethod(s *shape) string {
	leaves, stores := s.leaves(), ""
	for i, path := range leaves {
		stores += fmt.Sprintf("if set[%d] {\nv%[2]s = decoded%[2]s\n}\n", i, path)
	}
	return fmt.Sprintf(`if v == nil {
			return %[1]s.Unmarshal(data, (*%[3]s)(nil))
		}
		var decoded %[3]s
		var set [%[4]d]bool
		d := %[2]s.Begin(data)
		if d != nil {
			%[5]s(d, &decoded, &set)
		}
		err := %[2]s.End(d, data, &decoded, set[:])
		%[6]sreturn err`, g.json, g.support, s.alias, len(leaves), s.decoder, stores)
}

// decoder writes the function that decodes the struct s, and notes which leaves it sets.
// That falls from each field into the next, as long as the input has them in order and no white space.
func (g *generator) decoder(s *shape) {
	next := func(guess int) string { return fmt.Sprintf("d.Next((*%s)(nil), %d)", s.alias, guess) }
	g.printf("\nfunc %s(d *%s.Decoder, v *%s, set *[%d]bool) {", s.decoder, g.support, s.alias, len(s.leaves()))
	g.printf("if !d.Enter() {\nreturn\n}")
	if len(s.fields) == 0 {
		g.printf("%s\n}", next(0))
		return
	}
	key := keyOf(s, 0)
	g.printf("field := 0\nif d.Ahead(%d) == %s {\nd.Pass(%[1]d)\n} else {\nfield = %[3]s\n}", len(key), gosource.Literal(key), next(0))
	g.printf("for {\nswitch field {")
	leaf := 0
	for n, f := range s.fields {
		g.printf("case %d:", n)
		g.decodeField(f, leaf)
		leaf += len(f.leaves())
		if n == len(s.fields)-1 {
			g.printf("field = %s", next(n+1))
			break
		}
		key := keyOf(s, n+1)
		g.printf("if d.Ahead(%d) != %s {\nfield = %s\ncontinue\n}\nd.Pass(%[1]d)\nfallthrough", len(key), gosource.Literal(key), next(n+1))
	}
	g.printf("default:\nreturn\n}\n}\n}")
}

// decodeField writes the code for f, whose first leaf has the given number.
func (g *generator) decodeField(f field, leaf int) {
	if f.kind == structKind {
		g.printf("%s(d, &v%s, (*[%d]bool)(set[%d:]))", f.decoder, f.path, len(f.leaves()), leaf)
		return
	}
	stored := fmt.Sprintf("%s.Decode%s(d, &v%s)", g.support, f.kind, f.path)
	if f.String {
		stored = "d.OpenQuote() && " + stored + " && d.CloseQuote()"
	}
	g.printf("if %s {\nset[%d] = true\n}", stored, leaf)
}

// keyOf returns what comes before the value of field n in compact JSON, if no field is omitted.
func keyOf(s *shape, n int) string {
	key := `"` + s.fields[n].Name + `":`
	if n > 0 {
		return "," + key
	}
	return key
}
