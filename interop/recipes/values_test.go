package recipes

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
)

type order struct {
	ID     int64             `json:"id" proto:"1"`
	Note   string            `json:"note" proto:"2"`
	Total  float64           `json:"total" proto:"3"`
	Placed time.Time         `json:"placed" proto:"4"`
	Seal   []byte            `json:"seal" proto:"5"`
	Labels map[string]string `json:"labels,omitempty" proto:"6"`
	Lines  []line            `json:"lines" proto:"7"`
}

type line struct {
	SKU   string `json:"sku" proto:"1"`
	Count *int32 `json:"count" proto:"2"`
}

// orders range from a few bytes to more than a client's buffer.
func orders() (all []order) {
	for i := range 20 {
		o := order{
			ID: math.MaxInt64 - int64(i), Note: strings.Repeat("<é \"\\\n😀>", i*i*i), Total: float64(i) / 3,
			Placed: time.Date(2024, 2, 29, i, 0, 0, i, time.UTC), Seal: []byte{0, 0xff, byte(i)},
		}
		if i%2 == 0 {
			o.Labels = map[string]string{"": "empty", "k": fmt.Sprint(i)}
		}
		for k := range int32(i) {
			o.Lines = append(o.Lines, line{fmt.Sprint("sku-", k), []*int32{nil, &k}[k%2]})
		}
		all = append(all, o)
	}
	return all
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %.400s, want %.400s", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A witness tells which library encoded it, since only brisk knows the tag.
type witness struct {
	Wait time.Duration `json:"wait" brisk:"duration=string"`
}

const witnessJSON = `{"wait":"1s"}`
