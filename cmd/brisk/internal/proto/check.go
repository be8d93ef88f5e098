package proto

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
)

// A Finding is a change from an older file.
type Finding struct {
	Position string // file:line:column in the older file
	Text     string
	Breaks   bool // otherwise it is only worth knowing
}

// Check compares f with the .proto file at path. The structs that were asked for are matched by name,
// and what they lead to by field number, since no other name is on the wire.
func (f *File) Check(path string, importPaths ...string) ([]Finding, error) {
	old, err := compileFile(path, importPaths)
	if err != nil {
		return nil, err
	}
	c := checker{compared: map[[2]protoreflect.FullName]bool{}, reached: map[protoreflect.FullName]bool{}}
	for before := range allMessages(old.Messages()) {
		if now := f.namesake(before); now != nil && slices.Contains(f.roots, string(now.Name())) && (before.Parent() == old || old.Messages().ByName(now.Name()) == nil) {
			c.message(before, now)
		}
	}
	if len(c.compared) == 0 {
		return nil, fmt.Errorf("%s has no message named %s, so there is nothing to compare", path, strings.Join(f.roots, " or "))
	}
	for before := range each(old.Messages()) {
		if now := f.namesake(before); now != nil && !c.reached[before.FullName()] {
			c.message(before, now)
		}
	}
	for before := range each(old.Messages()) {
		if !c.reached[before.FullName()] {
			c.note(before, "no struct matches it, so it was not checked")
		}
	}
	return c.findings, nil
}

func (f *File) namesake(m protoreflect.MessageDescriptor) protoreflect.MessageDescriptor {
	return f.descriptor.Messages().ByName(m.Name())
}

// each ranges over one of protoreflect's lists.
func each[T any](list interface {
	Len() int
	Get(int) T
},
) iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < list.Len() && yield(list.Get(i)); i++ {
		}
	}
}

// allMessages returns the messages and those that they declare.
func allMessages(list protoreflect.MessageDescriptors) iter.Seq[protoreflect.MessageDescriptor] {
	all := slices.Collect(each(list))
	for i := 0; i < len(all); i++ {
		all = slices.AppendSeq(all, each(all[i].Messages()))
	}
	return slices.Values(all)
}

// mapOf returns the map whose key or value d is, or nil.
func mapOf(d protoreflect.Descriptor) protoreflect.FieldDescriptor {
	if entry, ok := d.Parent().(protoreflect.MessageDescriptor); ok && entry.IsMapEntry() {
		for f := range each(entry.Parent().(protoreflect.MessageDescriptor).Fields()) {
			if f.Message() == entry {
				return f
			}
		}
	}
	return nil
}

type checker struct {
	compared map[[2]protoreflect.FullName]bool
	reached  map[protoreflect.FullName]bool // the old messages among those
	findings []Finding
}

func (c *checker) add(at protoreflect.Descriptor, breaks bool, text string) {
	if f := mapOf(at); f != nil {
		text, at = fmt.Sprintf("in its %ss, %s", at.Name(), text), f
	}
	file := at.ParentFile()
	place := file.SourceLocations().ByDescriptor(at)
	name := strings.TrimPrefix(string(at.FullName()), string(file.Package())+".")
	position := fmt.Sprintf("%s:%d:%d", file.Path(), place.StartLine+1, place.StartColumn+1)
	c.findings = append(c.findings, Finding{position, name + ": " + text, breaks})
}

func (c *checker) breaks(at protoreflect.Descriptor, format string, args ...any) {
	c.add(at, true, fmt.Sprintf(format, args...))
}

func (c *checker) note(at protoreflect.Descriptor, text string) { c.add(at, false, text) }

// isFirst reports whether the two have not been compared yet.
func (c *checker) isFirst(before, now protoreflect.Descriptor) bool {
	pair := [2]protoreflect.FullName{before.FullName(), now.FullName()}
	first := !c.compared[pair]
	c.compared[pair], c.reached[before.FullName()] = true, true
	return first
}

func (c *checker) message(before, now protoreflect.MessageDescriptor) {
	if !c.isFirst(before, now) {
		return
	}
	for old := range each(before.Fields()) {
		number := old.Number()
		f, namesake := now.Fields().ByNumber(number), fieldNamed(now, old.Name())
		switch {
		case old.Cardinality() == protoreflect.Required && (f == nil || !f.HasPresence()):
			c.breaks(old, "it is required, and would now be left out")
		case now.ReservedRanges().Has(number):
		case namesake != nil && namesake != f:
			c.breaks(old, "its number has changed from %d to %d", number, namesake.Number())
		case f == nil:
			c.breaks(old, "it is gone, and its number is free for reuse; add the field _ struct{} `proto:\"reserved=%d\"`", number)
		case hasOtherDefault(old) && !f.HasPresence():
			c.breaks(old, "a zero would now be left out, and old readers take that for %v; use a pointer", old.Default())
		default:
			if namesake == nil {
				c.note(old, fmt.Sprintf("it is now named %s; that is safe only if the number %d means the same", f.Name(), number))
			}
			c.field(old, f)
			c.oneof(old, f)
		}
	}
	c.reserved(before, now)
}

// hasOtherDefault reports whether f is not zero when it is absent, as proto2 allows.
func hasOtherDefault(f protoreflect.FieldDescriptor) bool {
	if f.Cardinality() == protoreflect.Repeated || f.Message() != nil {
		return false
	}
	v := reflect.ValueOf(f.Default().Interface())
	return !v.IsZero() && (v.Kind() != reflect.Slice || v.Len() > 0)
}

// fieldNamed prefers the exact name, and otherwise passes over its style.
func fieldNamed(m protoreflect.MessageDescriptor, name protoreflect.Name) protoreflect.FieldDescriptor {
	if f := m.Fields().ByName(name); f != nil {
		return f
	}
	for f := range each(m.Fields()) {
		if folded(string(f.Name())) == folded(string(name)) {
			return f
		}
	}
	return nil
}

func (c *checker) reserved(before, now protoreflect.MessageDescriptor) {
	for f := range each(now.Fields()) {
		if before.ReservedRanges().Has(f.Number()) {
			c.breaks(before, "the new field %s takes the reserved number %d", f.Name(), f.Number())
		} else if before.ExtensionRanges().Has(f.Number()) {
			c.breaks(before, "the new field %s takes the number %d, which is kept for extensions", f.Name(), f.Number())
		}
	}
	for r := range each(before.ReservedRanges()) {
		number := r[0]
		for kept := range each(now.ReservedRanges()) { // these are in order
			if kept[0] <= number {
				number = max(number, kept[1])
			}
		}
		if number < r[1] && now.Fields().ByNumber(number) == nil {
			c.breaks(before, "the reserved number %d is now free for reuse", number)
		}
	}
}

func (c *checker) field(before, now protoreflect.FieldDescriptor) {
	isWellKnown := func(f protoreflect.FieldDescriptor) bool {
		return f.Message() != nil && f.Message().ParentFile().Package() == "google.protobuf"
	}
	all, more := reads(now, before)
	switch {
	case !all, before.IsList() && now.IsMap(), // which would lose the order, and repeated keys
		(before.Cardinality() == protoreflect.Repeated) != (now.Cardinality() == protoreflect.Repeated),
		isWellKnown(before) && isWellKnown(now) && before.Message().FullName() != now.Message().FullName():
		c.breaks(before, "its type has changed from %s to %s", typeOf(before), typeOf(now))
		return
	case more:
		c.note(before, fmt.Sprintf("its type has grown from %s to %s; write no new values until every reader has that", typeOf(before), typeOf(now)))
	}
	switch {
	case before.Kind() != now.Kind():
	case isWellKnown(before) && isWellKnown(now):
	case isWellKnown(before): // its own file is no place to point to
		within := checker{compared: map[[2]protoreflect.FullName]bool{}, reached: c.reached}
		within.message(before.Message(), now.Message())
		if slices.ContainsFunc(within.findings, func(f Finding) bool { return f.Breaks }) {
			c.breaks(before, "its type has changed from %s to %s", typeOf(before), typeOf(now))
		}
	case before.Message() != nil:
		c.message(before.Message(), now.Message())
	}
	c.constants(before, now)
}

func typeOf(f protoreflect.FieldDescriptor) string {
	name := f.Kind().String()
	switch {
	case f.IsMap():
		return fmt.Sprintf("map<%s, %s>", typeOf(f.MapKey()), typeOf(f.MapValue()))
	case f.Kind() == protoreflect.MessageKind:
		name = string(f.Message().Name())
	case f.Enum() != nil:
		name = string(f.Enum().Name())
	}
	_, words := spanOf(f)
	if name += words; f.IsList() {
		return "repeated " + name
	}
	return name
}

// oneof checks that the field excludes the same old fields as before.
func (c *checker) oneof(before, now protoreflect.FieldDescriptor) {
	exclusive := func(a, b protoreflect.FieldDescriptor) bool {
		return a.ContainingOneof() != nil && a.ContainingOneof() == b.ContainingOneof()
	}
	for old := range each(before.ContainingMessage().Fields()) {
		f := now.ContainingMessage().Fields().ByNumber(old.Number())
		switch {
		case old == before:
			return // each pair is seen once
		case f == nil || exclusive(before, old) == exclusive(now, f):
		case exclusive(now, f):
			c.breaks(before, "it now shares a oneof with %s, so one is lost where both are set", old.Name())
			return
		default:
			c.breaks(before, "it now shares no oneof with %s, so old readers lose one where both are set", old.Name())
			return
		}
	}
}
