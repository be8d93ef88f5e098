package mem

import (
	"reflect"
	"sync"
	"testing"
)

func TestTypeCacheKeepsEveryType(t *testing.T) {
	const goroutines = 4
	values := make([]any, 2<<cacheBits) // so that chains form
	for i := range values {
		values[i] = reflect.Zero(reflect.PointerTo(reflect.ArrayOf(i, reflect.TypeFor[byte]()))).Interface()
	}
	var (
		cache TypeCache[int]
		got   [goroutines][]*int
		group sync.WaitGroup
	)
	for g := range got {
		group.Go(func() {
			for _, v := range values {
				got[g] = append(got[g], cache.Load(v, func(t reflect.Type) int { return t.Elem().Len() }))
			}
		})
	}
	group.Wait()
	for i, v := range values {
		found := cache.Find(Unbox(v).Type)
		for g := range got {
			if found == nil || *found != i || got[g][i] != found {
				t.Fatalf("type %d: Find gives %p, and Load gave %p", i, found, got[g][i])
			}
		}
	}
	if cache.Find(nil) != nil || cache.Find(Unbox("").Type) != nil {
		t.Error("found a type that was never loaded")
	}
}
