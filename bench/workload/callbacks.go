package workload

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// MethodLibrary is what the methods of the Callbacks workloads call. Whoever times a library on
// those sets it first, as a program that has adopted that library would have its import.
var MethodLibrary = struct {
	Marshal   func(any) ([]byte, error)
	Unmarshal func([]byte, any) error
}{json.Marshal, json.Unmarshal}

// A resource has the methods that most SDKs give their types: they convert it to a type
// without methods, and call the library again.
type resource struct {
	ID      string    `json:"id"`
	Kind    string    `json:"kind"`
	Name    string    `json:"name"`
	Amount  int64     `json:"amount"`
	Rate    float64   `json:"rate"`
	Live    bool      `json:"live"`
	Created time.Time `json:"created"`
	Tags    []string  `json:"tags"`
	Parent  *resource `json:"parent,omitempty"`
}

func (r *resource) UnmarshalJSON(data []byte) error {
	type plain resource
	return MethodLibrary.Unmarshal(data, (*plain)(r))
}

func (r *resource) MarshalJSON() ([]byte, error) {
	type plain resource
	return MethodLibrary.Marshal((*plain)(r))
}

func newResource(r *rand.Rand, depth int) *resource {
	if depth == 0 {
		return nil
	}
	return &resource{
		ID: id(r), Kind: pick(r, "account", "charge", "invoice"), Name: words(r, 3), Amount: r.Int64N(1e7), Rate: money(r),
		Live: r.IntN(2) == 0, Created: moment(r), Tags: strings.Fields(words(r, 1+r.IntN(4))), Parent: newResource(r, depth-1),
	}
}

// A resourcePage is a response that lists some.
type resourcePage struct {
	Data []resource `json:"data"`
	More bool       `json:"more"`
}

// Callbacks returns messages whose methods call back, nested 1, 2 and 4 deep: each alone, and in a page of 5 to 25.
func Callbacks() (all []Workload) {
	for _, depth := range []int{1, 2, 4} {
		one := func(r *rand.Rand) resource { return *newResource(r, depth) }
		page := func(r *rand.Rand) (p resourcePage) {
			for range 5 + r.IntN(21) {
				p.Data = append(p.Data, one(r))
			}
			return p
		}
		all = append(all, Generated(fmt.Sprint("depth-", depth), one), Generated(fmt.Sprint("page-depth-", depth), page))
	}
	return all
}
