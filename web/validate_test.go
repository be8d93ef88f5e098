package web_test

import (
	"context"
	"errors"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/web"
)

type secretLine struct {
	Count int `json:"count" proto:"1"`
}

func (l secretLine) Validate() error {
	if l.Count < 1 {
		return web.FieldError{Pointer: "/count", Detail: "must be positive"}
	}
	return nil
}

type secretCode string

func (c *secretCode) Validate() error {
	if len(*c) != 2 {
		return errSource
	}
	return nil
}

// wantFaults binds a JSON body, and checks the pointers of the answer. With none, the body must pass.
func wantFaults[T any](t *testing.T, body string, pointers ...string) {
	t.Helper()
	_, w := bind[T](post(typeJSON, body), quiet)
	var got []string
	if w.Code != http.StatusOK {
		for _, e := range wantProblem(t, w, 422).Errors {
			got = append(got, e.Pointer)
		}
	}
	if !slices.Equal(got, pointers) || (w.Code == http.StatusOK) != (pointers == nil) {
		t.Errorf("%s: got %d, %s; want the pointers %q", body, w.Code, w.Body, pointers)
	}
}

func TestPartsAreValidated(t *testing.T) {
	wantFaults[[]secretLine](t, `[{"count":1},{"count":-5},{}]`, "/1/count", "/2/count")
	wantFaults[map[string]*secretLine](t, `{"z":{},"a/b":{},"c":null}`, "/a~1b/count", "/z/count")
	wantFaults[map[int][1]secretCode](t, `{"7":["x"]}`, "/7/0")
	wantFaults[map[secretCode]int](t, `{"abc":1,"de":2}`, "/abc")

	type secretParts struct {
		*secretField[int]
		Line     secretLine                 `json:"line"`
		Optional brisk.Optional[secretCode] `json:"optional"`
		Omitted  secretCode                 `json:"omitted,omitempty"`
		Hidden   secretCode                 `json:"-"`
	}
	wantFaults[secretParts](t, `{"line":{"count":1},"optional":null}`)
	wantFaults[secretParts](t, `{"optional":"","omitted":"x"}`, "/line/count", "/optional", "/omitted")

	type secretEmbedder struct{ secretLine }
	wantFaults[[]secretEmbedder](t, `[{}]`, "/0/count")
	type Line = secretLine
	type secretLazyEmbedder struct{ *Line }
	wantFaults[[]secretLazyEmbedder](t, `[{},{"count":0}]`, "/1/count")

	_, w := bind[secretField[[]secretLine]](post(typeProtobuf, "\n\x00"), quiet)
	if p := wantProblem(t, w, 422); !slices.Equal(p.Errors, []web.FieldError{{"/Value/0/count", "must be positive"}}) {
		t.Errorf("in Protobuf: got %s", w.Body)
	}
	_, w = bind[[]secretLine](post(typeJSON, "["+strings.Repeat("{},", 500)+"{}]"), quiet)
	if p := wantProblem(t, w, 422); len(p.Errors) != 100 {
		t.Errorf("got %d errors", len(p.Errors))
	}
}

// A secretBasket asks its own parts.
type secretBasket []secretLine

func (b secretBasket) Validate() error { return b[0].Validate() }

func TestPartsOfAFailedValueAreNotAskedAgain(t *testing.T) {
	wantFaults[secretBasket](t, `[{},{}]`, "/count")
	wantFaults[secretBasket](t, `[{"count":1},{}]`, "/1/count")
}

// A secretTree links its children back to itself.
type secretTree struct {
	Parent   *secretTree
	Children []*secretTree
	Line     secretLine
}

func (n *secretTree) UnmarshalJSON(data []byte) error {
	type plain secretTree
	err := json.Unmarshal(data, (*plain)(n))
	for _, child := range n.Children {
		child.Parent = n
	}
	return err
}

func TestValidationEndsOnCycles(t *testing.T) {
	_, w := bind[secretTree](post(typeJSON, `{"Line":{"count":1},"Children":[{"Line":{"count":1}},{}]}`), quiet)
	if p := wantProblem(t, w, 422); len(p.Errors) != 1 {
		t.Errorf("got %s", w.Body)
	}
}

func TestBindingTagsAreCheckedOrRefused(t *testing.T) {
	type secretUser struct {
		Name string `json:"name" binding:"required"`
	}
	readsTags := func(_ context.Context, v any) error {
		for field, value := range reflect.ValueOf(v).Elem().Fields() {
			if field.Tag.Get("binding") == "required" && value.IsZero() {
				return errSource
			}
		}
		return nil
	}
	for _, test := range []struct {
		validate  func(context.Context, any) error
		good, bad int
	}{
		{nil, 500, 500},
		{func(context.Context, any) error { return nil }, 500, 500},
		{func(_ context.Context, v any) error { _ = v.(*secretUser); return nil }, 500, 500},
		{readsTags, 200, 422},
	} {
		c := quiet.WithValidator(test.validate)
		_, good := bind[secretUser](post(typeJSON, `{"name":"a"}`), c)
		_, bad := bind[map[string][]secretUser](post(typeJSON, `{"k":[{}]}`), c)
		if good.Code != test.good || bad.Code != test.bad {
			t.Errorf("got %d and %d; want %d and %d", good.Code, bad.Code, test.good, test.bad)
		}
	}
	_, err := web.Decode[secretUser](post(typeJSON, `{}`), quiet)
	if cause := errors.Unwrap(err); cause == nil || !strings.Contains(cause.Error(), "WithValidator") {
		t.Errorf("got %v", err)
	}
}
