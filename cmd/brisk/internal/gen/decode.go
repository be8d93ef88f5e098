package gen

import (
	"cmp"
	"fmt"
)

// decoder writes the function that decodes s. That of a struct falls from each field into
// the next, as long as the input has them in order and no white space.
func (g *generator) decoder(s *shape) {
	if s.kind != structKind {
		g.printf("\nfunc %s(d *%s.Decoder, v *%s) bool {\nreturn %s\n}", s.decoder, g.support, g.spell(s.typ), g.decodeCall(s, "v"))
		return
	}
	// Of a flat struct, the engine gets only the type or a copy, so that v doesn't escape.
	typed, handOver := "v", "d.Field(v, %d)"
	if s.flat {
		typed, handOver = g.nilOf(s), g.support+".FlatField(d, v, %d)"
		g.printf("\nvar %s *%s", typed, g.spell(s.typ))
	}
	g.printf("\nfunc %s(d *%s.Decoder, v *%s) bool {", s.decoder, g.support, g.spell(s.typ))
	g.printf("object := d.Open()\nif object < 0 {\nreturn false\n}")
	if len(s.fields) > 0 {
		key := keyOf(s, 0)
		g.printf("field := 0\nif d.Ahead(%d) == %s {\nd.Pass(%[1]d)\n} else {\nfield = d.Next(%[3]s, 0)\n}", len(key), literal(key), typed)
	} else {
		g.printf("field := d.Next(%s, 0)", typed)
	}
	g.printf("for {\nswitch field {")
	for n, f := range s.fields {
		g.printf("case %d:", n)
		if f.String || !decodes(f.shape) {
			g.printf(handOver+" // %s", n, f.path)
		} else {
			g.printf("if !%s {\n"+handOver+"\n}", g.decodeCall(f.shape, "&"+f.path), n)
		}
		if n++; n < len(s.fields) {
			key := keyOf(s, n)
			g.printf("if d.Ahead(%d) != %s {\nfield = d.Next(%s, %d)\ncontinue\n}\nd.Pass(%[1]d)\nfallthrough", len(key), literal(key), typed, n)
		} else {
			g.printf("field = d.Next(%s, %d)", typed, n)
		}
	}
	g.printf("default:\nreturn d.Close(object)\n}\n}\n}")
}

// keyOf returns what comes before the value of field n in compact JSON, if no field is omitted.
func keyOf(s *shape, n int) string {
	key := `"` + s.fields[n].Name + `":`
	if n > 0 {
		return "," + key
	}
	return key
}

// decodes reports whether generated code decodes s. The engine allocates a scalar more cheaply than it could.
func decodes(s *shape) bool {
	switch s.kind {
	case pointerKind:
		return decodes(s.elem) && (s.elem.kind == structKind || s.elem.kind == timeKind || s.elem.kind == sliceKind)
	case sliceKind:
		return decodes(s.elem)
	}
	return s.kind != engineKind && !s.watched
}

func (g *generator) decodeCall(s *shape, pointer string) string {
	switch s.kind {
	case pointerKind:
		return fmt.Sprintf("%s.DecodePointer(d, %s, %s)", g.support, pointer, g.decoderOf(s.elem))
	case sliceKind:
		return fmt.Sprintf("%s.DecodeSlice(d, %s, %s)", g.support, pointer, g.decoderOf(s.elem))
	}
	return fmt.Sprintf("%s(d, %s)", g.decoderOf(s), pointer)
}

// decoderOf returns the name of a function that decodes s, and sees to it that there is one.
func (g *generator) decoderOf(s *shape) string {
	if s.kind != structKind && s.elem == nil {
		return fmt.Sprintf("%s.Decode%s", g.support, s.kind)
	} else if s.decoder == "" {
		s.decoder, g.decoded = g.function("Decode"+cmp.Or(s.name, title(string(s.kind)))), append(g.decoded, s)
	}
	return s.decoder
}

// nilOf returns the name of a variable that is a nil pointer to the flat struct s.
func (g *generator) nilOf(s *shape) string {
	if s.null == "" {
		s.null = g.function("Nil" + s.name)
	}
	return s.null
}
