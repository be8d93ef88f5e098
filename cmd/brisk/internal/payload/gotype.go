package payload

import (
	"fmt"
	"slices"
	"strings"
)

// maxTypeDepth is the nesting below which values stay raw, unless their type is recursive.
const maxTypeDepth = 64

type typeKind uint8

const (
	anyType typeKind = iota // only null was seen, or nothing
	boolType
	intType
	uintType
	floatType
	numberType
	stringType
	timeType
	rawType
	sliceType
	mapType
	structType
)

// A goType is the type of the values of one shape.
type goType struct {
	kind      typeKind
	zeroSeen  bool
	precision int // to suggest for a number, or -1
	remark    string
	element   ref
	fields    []*field
	byKey     map[string]*field
	recursive bool    // a cycle can be reached from it
	same      *goType // stands for all the types that are spelled as this one is
}

// A ref is a type at one place.
type ref struct {
	*goType
	nullable bool
}

// A field is a member of a struct.
type field struct {
	key      string
	typ      ref
	optional bool // it may be absent
	repeated bool // within one object
	number   int  // in Protobuf
	tally    tally
}

// A wrapping is what a type needs around it to tell null or absent from a value.
type wrapping uint8

const (
	bare wrapping = iota
	inPointer
	inOptional
)

// wrapping is for a place where a value is never absent.
func (t ref) wrapping() wrapping {
	if t.nullable && !t.hasNil() {
		return inPointer
	}
	return bare
}

func (t *goType) hasNil() bool { return t.kind == anyType || t.kind == rawType || t.isCollection() }

func (t *goType) isCollection() bool { return t.kind == sliceType || t.kind == mapType }

func (f *field) wrapping() wrapping {
	switch t := f.typ; {
	case !f.optional || t.kind == rawType: // which holds a null as text
		return t.wrapping()
	case t.nullable, t.kind == timeType && t.zeroSeen: // omitzero drops even a pointer to the zero time
		return inOptional
	case t.kind == structType, t.zeroSeen && t.kind != numberType: // whose zero is ""
		return inPointer
	}
	return bare
}

// omitsZero reports whether a tag can leave out a zero other than null. It can't if the field
// needs a pointer or an interface to tell the two apart.
func (f *field) omitsZero() bool {
	return f.typ.kind != rawType && (!f.typ.nullable || f.typ.isCollection())
}

// core returns the struct that t is or holds, or nil.
func (t *goType) core() *goType {
	for seen := map[*goType]bool{}; t.isCollection() && !seen[t]; t = t.element.goType { // a map may hold itself
		seen[t] = true
	}
	if t.kind != structType {
		return nil
	}
	return t
}

type typeBuilder struct {
	of   map[*shape]*goType
	open map[*goType]bool
	all  []*goType
}

func (in *inference) typeOfMessages() ref {
	b := typeBuilder{of: map[*shape]*goType{}, open: map[*goType]bool{}}
	t := b.at(in.root, 0)
	findSame(b.all)
	return t
}

func (b *typeBuilder) newType(kind typeKind, remark string) *goType {
	t := &goType{kind: kind, remark: remark, precision: -1}
	b.all = append(b.all, t)
	return t
}

// at takes nil for the elements of collections that were all empty.
func (b *typeBuilder) at(p *place, depth int) ref {
	if p == nil {
		return ref{goType: b.newType(anyType, "")}
	}
	return ref{b.build(p.shape(), depth), p.find().null}
}

func (b *typeBuilder) build(s *shape, depth int) *goType {
	if t := b.of[s]; t != nil {
		t.recursive = t.recursive || b.open[t]
		return t
	}
	if depth > maxTypeDepth {
		return b.newType(rawType, "nested too deep")
	}
	t := b.newType(kindOf(s))
	t.zeroSeen = s.traits.has(sawZero)
	b.of[s], b.open[t] = t, true
	defer delete(b.open, t)
	switch t.kind {
	case floatType, numberType:
		t.precision = s.digits.precision()
	case sliceType, mapType:
		t.element = b.at(s.element, depth+1)
		t.recursive = t.recursive || t.element.recursive
	case structType:
		t.byKey = map[string]*field{}
		for _, m := range s.members {
			f := &field{key: m.key, optional: m.present < s.objects, repeated: m.repeated}
			if m.repeated && m.value.shape().traits.has(sawArray|sawObject) {
				f.typ = ref{goType: b.newType(rawType, "")} // a decoder would blend the values in any other type
			} else {
				f.typ = b.at(m.value, depth+1)
			}
			t.fields, t.byKey[f.key] = append(t.fields, f), f
			t.recursive = t.recursive || f.typ.recursive
		}
	}
	return t
}

// kindOf also says why, where that isn't plain.
func kindOf(s *shape) (_ typeKind, remark string) {
	switch t := s.traits; {
	case t.isRaw():
		return rawType, mixture(t)
	case s.isStruct():
		return structType, ""
	case s.oddKey != "":
		return mapType, "a struct tag can't spell the key " + s.oddKey
	case t.has(sawObject | sawArray):
		if s.element == nil {
			remark = "always empty"
		}
		if t.has(sawArray) {
			return sliceType, remark
		}
		return mapType, remark
	case t.has(sawBool):
		return boolType, ""
	case t.has(sawNumber):
		return kindOfNumber(t)
	case t.has(sawNearTime):
		return stringType, "a time.Time would not write every value back as it is"
	case t.has(sawNonTime):
		return stringType, ""
	case t.has(sawString):
		return timeType, ""
	}
	return anyType, "always null"
}

func kindOfNumber(t traits) (_ typeKind, remark string) {
	switch {
	case t.has(sawFraction) && t.has(sawInexact):
		return numberType, "a float64 would change some values"
	case t.has(sawFraction):
		return floatType, ""
	case t.has(sawHuge), t.has(sawUnsigned) && t.has(sawNegative):
		return numberType, "integers beyond 64 bits"
	case t.has(sawUnsigned):
		return uintType, ""
	}
	return intType, ""
}

func mixture(t traits) string {
	if t.has(sawTooMuch) {
		return "too many different paths to tell apart"
	} else if t.has(sawSurrogate) {
		return "a string has half a surrogate pair"
	}
	var names []string
	for i, name := range []string{"bool", "number", "string", "array", "object"} {
		if t.has(sawBool << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// findSame splits the types into classes until those of each class can't be told apart, which
// works for cycles too. It then gives the structs of a class one order of fields.
func findSame(types []*goType) {
	index := map[*goType]int{}
	for i, t := range types {
		index[t], t.same = i, types[0]
	}
	for classes := 1; ; {
		first, next := map[string]*goType{}, make([]*goType, len(types))
		for i, t := range types {
			signature := t.signature(index)
			if first[signature] == nil {
				first[signature] = t
			}
			next[i] = first[signature]
		}
		for i, t := range types {
			t.same = next[i]
		}
		if len(first) == classes {
			break
		}
		classes = len(first)
	}
	for _, t := range types { // the first of a class comes before the others
		for i, f := range t.same.fields {
			t.byKey[f.key].number = i + 1
		}
	}
}

func (t *goType) signature(index map[*goType]int) string {
	parts := []string{fmt.Sprint(t.kind, index[t.same])}
	if t.isCollection() {
		parts = append(parts, fmt.Sprint(t.element.wrapping(), index[t.element.same]))
	}
	for _, f := range t.fields {
		parts = append(parts, fmt.Sprintf("%q %t %d %d", f.key, f.optional, f.wrapping(), index[f.typ.same]))
	}
	slices.Sort(parts[1:])
	return strings.Join(parts, ",")
}
