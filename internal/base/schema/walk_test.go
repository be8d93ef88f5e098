package schema_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/brisk-go/brisk/internal/base/schema"
)

type branch struct {
	Next   *branch
	Counts map[string][2]int8
	Name   string
	hidden float32
}

func TestWalk(t *testing.T) {
	root := reflect.TypeOf(branch{hidden: 1})
	for name, c := range map[string]struct {
		parts func(reflect.Type) []reflect.Type
		want  []string
	}{
		"Parts":       {schema.Parts, []string{"struct", "ptr", "map", "string", "array", "int8"}},
		"InlineParts": {schema.InlineParts, []string{"struct", "ptr", "map", "string", "float32"}},
		"Contents":    {schema.Contents, []string{"struct"}},
	} {
		var got []string
		for typ, enter := range schema.Walk(root) {
			got = append(got, typ.Kind().String())
			enter(c.parts(typ)...)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestWalkStops(t *testing.T) {
	var got []int
	for n, enter := range schema.Walk(1) { // an endless tree
		enter(2*n, 2*n+1)
		got = append(got, n)
		if n == 8 {
			break
		}
	}
	if want := []int{1, 2, 4, 8}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
