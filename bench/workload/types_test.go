package workload

import (
	"reflect"
	"testing"
)

func TestManyTypesAreDistinct(t *testing.T) {
	seen := map[reflect.Type]bool{}
	for _, w := range ManyTypes() {
		for _, fresh := range w.NewEach {
			seen[reflect.TypeOf(fresh())] = true
		}
	}
	if len(seen) != 2000 {
		t.Errorf("got %d types, want 1,000 of each size", len(seen))
	}
}
