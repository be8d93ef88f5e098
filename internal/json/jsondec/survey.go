package jsondec

import (
	"reflect"

	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// Survey returns the traits of the target v's type, and of the pointers in its interfaces that data would be
// decoded through. It reads only the parts of v that data names, since other goroutines may be using the rest.
func Survey(data []byte, v any) schema.Traits {
	if v == nil {
		return 0
	}
	traits := schema.TraitsOf(reflect.TypeOf(v))
	if traits&schema.Dynamic == 0 {
		return traits
	}
	d := decoders.Get().(*decoder)
	defer d.release()
	d.Load(data, true)
	if !d.Valid(0) { // so nothing will be decoded
		return traits
	}
	return surveyTarget(&d.Text, 0, v, false)
}

// surveyTarget is Survey for the valid value at i.
func surveyTarget(text *jsonscan.Text, i int, v any, exactCase bool) schema.Traits {
	target := reflect.ValueOf(v)
	s := surveyor{text: text, exactCase: exactCase, found: schema.TraitsOf(target.Type())}
	if target.Kind() == reflect.Pointer {
		s.value(i, target.Elem(), 0)
	}
	return s.found
}

// A surveyor walks a valid text and its target side by side. Its methods return the offset after the value at i.
type surveyor struct {
	text      *jsonscan.Text
	exactCase bool
	found     schema.Traits
}

// value takes the zero reflect.Value for a place that decoding will make anew, or that doesn't exist.
func (s *surveyor) value(i int, v reflect.Value, depth int) int {
	first, i := s.text.Peek(i)
	if !v.IsValid() {
		return s.text.Skip(i, 0)
	}
	t := v.Type()
	traits := schema.TraitsOf(t)
	s.found |= traits
	switch kind := t.Kind(); {
	case traits&schema.Dynamic == 0:
	case depth > schema.MaxSurveyDepth:
		s.found |= schema.TooDeep
	case schema.IsOptional(t):
		return s.value(i, v.Field(1), depth+1)
	case schema.DecodesItself(t):
	case kind == reflect.Interface && v.Elem().Kind() == reflect.Pointer, kind == reflect.Pointer && first != 'n':
		return s.value(i, v.Elem(), depth+1)
	case kind == reflect.Slice && first == '[':
		return s.elements(i, v.Slice(0, v.Cap()), depth+1) // decoding reuses what lies beyond the length
	case kind == reflect.Array && first == '[':
		return s.elements(i, v, depth+1)
	case kind == reflect.Struct && first == '{':
		return s.members(i, v, depth+1)
	}
	return s.text.Skip(i, 0)
}

func (s *surveyor) elements(i int, list reflect.Value, depth int) int {
	next, i := s.text.Peek(i + 1)
	for n := 0; next != ']'; n++ {
		var element reflect.Value
		if n < list.Len() {
			element = list.Index(n)
		}
		next, i = s.separator(s.value(i, element, depth))
	}
	return i + 1
}

func (s *surveyor) members(i int, v reflect.Value, depth int) int {
	names := fieldNamesOf(v.Type())
	next, i := s.text.Peek(i + 1)
	for next != '}' {
		name, end := s.text.Borrow(i)
		var field reflect.Value
		if f := names.find(name, s.exactCase); f != nil {
			field, _ = v.FieldByIndexErr(f.Index) // behind a nil pointer, it is the zero Value
		}
		_, colon := s.text.Peek(end)
		next, i = s.separator(s.value(colon+1, field, depth))
	}
	return i + 1
}

// separator passes white space and a comma, if there is one, and returns what follows.
func (s *surveyor) separator(i int) (byte, int) {
	next, i := s.text.Peek(i)
	if next == ',' {
		return s.text.Peek(i + 1)
	}
	return next, i
}

// fieldNames finds a struct's fields by name. A plan can't, as a struct that is left to the standard library has none.
type fieldNames struct {
	exact  map[string]*schema.Field
	folded map[string][]*schema.Field // in order of precedence
}

var fieldNamesByType mem.Memo[*fieldNames]

func fieldNamesOf(t reflect.Type) *fieldNames { return fieldNamesByType.Load(t, newFieldNames) }

func newFieldNames(t reflect.Type) *fieldNames {
	resolved := schema.Resolve(t, schema.JSON)
	names := &fieldNames{map[string]*schema.Field{}, map[string][]*schema.Field{}}
	for i, f := range resolved.Fields {
		names.exact[f.Name] = &resolved.Fields[i]
	}
	for _, i := range resolved.FoldOrder(schema.JSON) {
		folded := string(schema.AppendFolded(nil, resolved.Fields[i].Name))
		names.folded[folded] = append(names.folded[folded], &resolved.Fields[i])
	}
	return names
}

func (n *fieldNames) find(name string, exactCase bool) *schema.Field {
	if f := n.exact[name]; f != nil {
		return f
	}
	for _, f := range n.folded[string(schema.AppendFolded(nil, name))] {
		if f.CaseIgnore || !exactCase {
			return f
		}
	}
	return nil
}
