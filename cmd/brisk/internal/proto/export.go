package proto

import (
	"cmp"
	"errors"
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gotype"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// A File is a .proto file that Export has made.
type File struct {
	Text       string
	roots      []string // the messages that were asked for
	descriptor protoreflect.FileDescriptor
}

// Export describes the named structs, and all that they lead to. The file's package is protoPackage,
// or else has the name of p.
func (p *Package) Export(names []string, protoPackage string) (*File, error) {
	messages, err := p.messages(names)
	if err != nil {
		return nil, err
	}
	w := writer{
		Package: p, protoPackage: cmp.Or(protoPackage, identifier(snakeCase(p.types.Name()), "package")),
		taken: scope{}, values: scope{}, names: map[*gotype.Proto]string{}, imports: map[string]bool{},
	}
	if !protoreflect.FullName(w.protoPackage).IsValid() {
		return nil, fmt.Errorf("%q can't be the name of a Protobuf package", w.protoPackage)
	}
	file := new(File)
	for i, m := range messages {
		file.roots = append(file.roots, w.messageName(m, names[i]))
	}
	for i := 0; i < len(w.queue); i++ {
		w.queue[i]()
	}
	if w.err != nil {
		return nil, w.err
	}
	file.Text = w.header() + w.body.String()
	if file.descriptor, err = compileText(file.Text); err != nil {
		return nil, fmt.Errorf("the file would not be valid: %w", err)
	}
	return file, nil
}

// A writer writes each definition once, in the order in which they are first named.
type writer struct {
	*Package
	protoPackage  string
	taken, values scope // the names of types, and of the values of enums
	names         map[*gotype.Proto]string
	queue         []func()
	imports       map[string]bool
	body          strings.Builder
	err           error
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.body, format, args...) }

func (w *writer) comment(indent string, pos token.Pos) {
	for line := range strings.Lines(w.comments[pos]) {
		w.printf("%s%s\n", indent, strings.TrimSpace("// "+line))
	}
}

func (w *writer) header() string {
	text := fmt.Sprintf("%s\n\nsyntax = \"proto3\";\n\npackage %s;\n", generatedLine, w.protoPackage)
	if len(w.imports) > 0 {
		text += "\n"
	}
	for _, name := range slices.Sorted(maps.Keys(w.imports)) {
		text += fmt.Sprintf("import \"google/protobuf/%s.proto\";\n", name)
	}
	return text
}

// define returns the name of t in the file. The first time, it picks one and queues write.
// A type with no name in Go takes fallback.
func (w *writer) define(t *gotype.Proto, fallback string, write func(name string)) string {
	if name, ok := w.names[t]; ok {
		return name
	}
	choices := []string{identifier(camelCase(fallback), "Type")}
	declared := gotype.Declared(t.Type)
	if declared != nil {
		bare := identifier(camelCase(types.TypeString(t.Type, func(*types.Package) string { return "" })), "Type")
		choices = []string{bare, identifier(camelCase(declared.Pkg().Name())+bare, "Type")}
	}
	name := w.taken.claim(choices...)
	w.names[t] = name
	w.queue = append(w.queue, func() {
		if w.printf("\n"); declared != nil {
			w.comment("", declared.Pos())
		}
		write(name)
	})
	return name
}

func (w *writer) messageName(m *protoschema.Message, fallback string) string {
	return w.define(m.Type.(*gotype.Proto), fallback, func(name string) { w.message(m, name) })
}

func (w *writer) message(m *protoschema.Message, name string) {
	w.printf("message %s {\n", name)
	if len(m.Reserved) > 0 {
		w.printf("  reserved %s;\n", formatRanges(m.Reserved))
	}
	members, written := scope{}, map[string]bool{}
	for _, f := range m.Fields {
		if f.Oneof == "" {
			w.field("  ", m, f, members)
		} else if !written[f.Oneof] {
			written[f.Oneof] = true
			w.oneof(m, f.Oneof, members)
		}
	}
	w.printf("}\n")
}

func (w *writer) oneof(m *protoschema.Message, name string, members scope) {
	choices := []string{identifier(snakeCase(name), "oneof"), identifier(snakeCase(name+"_oneof"), "oneof")}
	if slices.ContainsFunc(m.Fields, func(f *protoschema.Field) bool { return folded(f.Name) == folded(name) }) {
		choices = choices[1:]
	}
	w.printf("  oneof %s {\n", members.claim(choices...))
	for _, f := range m.Fields {
		if f.Oneof == name {
			w.field("    ", m, f, members)
		}
	}
	w.printf("  }\n")
}

func (w *writer) field(indent string, m *protoschema.Message, f *protoschema.Field, members scope) {
	owner := m.Type.(*gotype.Proto)
	declared := gotype.FieldAt(owner.Type, f.Index)
	name := identifier(cmp.Or(snakeCase(f.Name), snakeCase(declared.Name())), "field")
	typ, options := w.typeName(f, w.names[owner]+"_"+declared.Name()), ""
	switch kind := f.Value.Kind; {
	case f.Shape == protoschema.Map:
		typ = fmt.Sprintf("map<%v, %s>", f.Key.Kind, typ)
	case f.Shape == protoschema.Repeated:
		if typ = "repeated " + typ; f.Unpacked {
			options = " [packed = false]"
		}
	case (f.Shape == protoschema.Explicit || f.Shape == protoschema.Plain && f.Required) && f.Oneof == "" && kind < protoschema.Struct: // messages always have presence
		typ = "optional " + typ
	}
	w.comment(indent, declared.Pos())
	w.constantComment(indent, f)
	w.printf("%s%s %s = %d%s;%s\n", indent, typ, members.claim(name, fmt.Sprint(name, "_", f.Number)), f.Number, options, spanComment(f))
}

var wellKnownFiles = map[protoschema.Kind]string{
	protoschema.Timestamp: "timestamp", protoschema.Duration: "duration", protoschema.Value: "struct",
}

// typeName returns the type of f's values.
func (w *writer) typeName(f *protoschema.Field, fallback string) (name string) {
	switch e := f.Value; {
	case e.Kind == protoschema.Struct:
		name = w.messageName(e.Message, fallback)
	case isEnum(e):
		name = w.define(e.Type.(*gotype.Proto), fallback, func(name string) { w.enum(e.Type.(*gotype.Proto), name) })
	case e.Kind == protoschema.Enum:
		return protoschema.Int32.String() // the same on the wire, and there are no names to give
	case e.Kind == protoschema.Dynamic:
		w.err = errors.Join(w.err, fmt.Errorf("field %s: a brisk.Masked has no fixed type to describe", f.GoName))
	default:
		if file, ok := wellKnownFiles[e.Kind]; ok {
			if w.imports[file] = true; strings.Contains(w.protoPackage+".", ".google.") { // which would hide the outer google
				return "." + e.Kind.String()
			}
		}
		return e.Kind.String()
	}
	if strings.HasSuffix(name, "Entry") { // the hidden type of a map may have the same name
		return "." + w.protoPackage + "." + name
	}
	return name
}

// formatRanges joins those that overlap, which protoc would refuse.
func formatRanges(ranges []protoschema.Range) string {
	ranges = slices.SortedFunc(slices.Values(ranges), func(a, b protoschema.Range) int { return cmp.Compare(a.First, b.First) })
	var items []string
	for len(ranges) > 0 {
		r := ranges[0]
		for ranges = ranges[1:]; len(ranges) > 0 && ranges[0].First <= r.Last; ranges = ranges[1:] {
			r.Last = max(r.Last, ranges[0].Last)
		}
		if r.First == r.Last {
			items = append(items, fmt.Sprint(r.First))
		} else {
			items = append(items, fmt.Sprint(r.First, " to ", r.Last))
		}
	}
	return strings.Join(items, ", ")
}
