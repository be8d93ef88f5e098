package workload

import (
	"math/rand/v2"
	"reflect"
	"time"
)

// fill gives the variable that pointer points to a plausible value, which is not empty.
// It is for types that are too wide, or too many, for a generator of their own.
func fill(r *rand.Rand, pointer any) {
	switch p := pointer.(type) {
	case *string:
		*p = phrase(r)
	case **string:
		*p = new(phrase(r))
	case *[]string:
		*p = listOf(1, 3, phrase)(r)
	case *bool:
		*p = true
	case *int:
		*p = 1 + r.IntN(500)
	case *int64:
		*p = 1 + r.Int64N(1e12)
	case *uint32:
		*p = 1 + uint32(magnitude(r, 24))
	case *float64:
		*p = float64(1+r.IntN(1e6)) / 100
	case *time.Time:
		*p = moment(r)
	case **time.Time:
		*p = new(moment(r))
	default:
		fillFields(r, pointer, 1)
	}
}

// fillFields fills each field of a struct in one case out of n.
func fillFields(r *rand.Rand, pointer any, n int) {
	for _, field := range reflect.ValueOf(pointer).Elem().Fields() {
		if r.IntN(n) == 0 {
			fill(r, field.Addr().Interface())
		}
	}
}
