package payload

import (
	"fmt"
	"go/format"
	"strings"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

const briskImport = "github.com/brisk-go/brisk"

// Go returns a Go file whose type typeName holds each of the messages, and notes for the user.
// Both names must be identifiers, and typeName an exported one.
func Go(samples Samples, packageName, typeName string) (source []byte, notes []string, err error) {
	in, err := infer(newSampleSet(samples, false), maxShapes)
	if err != nil {
		return nil, nil, err
	}
	source, err = printTypes(in.typeOfMessages(), packageName, typeName)
	return source, in.notes(), err
}

// A printer declares each struct once, and each slice or map that holds itself.
type printer struct {
	names   map[*goType]string
	taken   namespace
	queue   []*goType         // to declare
	imports map[string]string // names, by path
	body    strings.Builder
}

func printTypes(root ref, packageName, typeName string) ([]byte, error) {
	p := printer{names: map[*goType]string{}, taken: namespace{}, imports: map[string]string{}}
	fmt.Fprintf(&p.body, "\n// %s holds one message.\n", typeName)
	if root.wrapping() == bare && root.needsName() {
		p.spell(root.goType, typeName, "")
	} else {
		p.taken.take(typeName)
		alias := "= " // a defined type would lose the methods of a time, a Number or a RawMessage
		if root.isCollection() {
			alias = ""
		}
		fmt.Fprintf(&p.body, "type %s %s%s%s\n\n", typeName, alias, p.spellIn(root.wrapping(), root, "Item", typeName), comment(root.remark))
	}
	for i := 0; i < len(p.queue); i++ {
		p.declare(p.queue[i])
	}
	var imports string
	if len(p.imports) > 0 {
		imports = "\n" + gosource.Imports(p.imports) + "\n"
	}
	return format.Source([]byte("package " + packageName + "\n" + imports + p.body.String()))
}

func (t *goType) needsName() bool {
	inner := t.same
	for hops := 0; inner.isCollection() && hops <= maxTypeDepth; hops++ {
		if inner = inner.element.same; inner == t.same {
			return true
		}
	}
	return t.kind == structType
}

func (p *printer) declare(t *goType) {
	name := p.names[t.same]
	if t.kind != structType {
		fmt.Fprintf(&p.body, "type %s %s%s\n\n", name, p.spellCollection(t, name, ""), comment(t.remark))
		return
	}
	fmt.Fprintf(&p.body, "type %s struct {\n", name)
	fieldNames := namespace{}
	for _, f := range t.same.fields {
		tag, remark := f.key, f.typ.remark
		if f.optional {
			tag += ",omitzero"
		} else if tag == "-" {
			tag += ","
		}
		if f.repeated {
			remark = "the key is repeated in some objects, and the last value counts"
		} else if remark == "" && f.typ.isCollection() {
			remark = f.typ.element.remark
		}
		// The key has no quote of any kind, since schema.CanName has passed it.
		fmt.Fprintf(&p.body, "%s %s `json:\"%s\"`%s\n",
			fieldNames.take(goName(f.key)), p.spellIn(f.wrapping(), f.typ, goName(f.key), name), tag, comment(remark))
	}
	p.body.WriteString("}\n\n")
}

func comment(remark string) string {
	if remark == "" {
		return ""
	}
	return " // " + remark
}

func (p *printer) spellIn(w wrapping, t ref, name, owner string) string {
	text := p.spell(t.goType, name, owner)
	if w == inPointer || w == inOptional && t.kind == structType && t.recursive {
		text = "*" + text
	}
	if w == inOptional {
		p.imports[briskImport] = "brisk"
		return "brisk.Optional[" + text + "]"
	}
	return text
}

// spell returns the Go for t. If it needs a name, that is name, or else name after its owner's.
func (p *printer) spell(t *goType, name, owner string) string {
	switch {
	case t.needsName():
		if p.names[t.same] == "" {
			const longest = 48 // or names would grow with each level
			if len(owner+name) > longest || owner == name {
				owner = ""
			}
			p.names[t.same], p.queue = p.taken.take(name, owner+name), append(p.queue, t)
		}
		return p.names[t.same]
	case t.isCollection():
		return p.spellCollection(t, name, owner)
	case t.kind == numberType, t.kind == rawType:
		p.imports["encoding/json"] = "json"
	case t.kind == timeType:
		p.imports["time"] = "time"
	}
	return [...]string{
		anyType: "any", boolType: "bool", intType: "int64", uintType: "uint64", floatType: "float64",
		numberType: "json.Number", stringType: "string", timeType: "time.Time", rawType: "json.RawMessage",
	}[t.kind]
}

func (p *printer) spellCollection(t *goType, name, owner string) string {
	element := p.spellIn(t.element.wrapping(), t.element, singular(name), owner)
	if t.kind == mapType {
		return "map[string]" + element
	}
	return "[]" + element
}
