package web

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-playground/validator/v10"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/web"
)

type line struct {
	SKU      string `json:"sku" validate:"required,max=3"`
	Quantity int    `json:"qty" validate:"gte=1"`
}

type Audit struct {
	By string `json:"by" validate:"omitempty,email"`
}

type wrapped[T any] struct {
	Data T `json:"data" validate:"required"`
}

type purchase struct {
	Audit
	State    string                 `json:"state" validate:"omitempty,oneof=open paid"`
	Lines    []line                 `json:"lines" validate:"max=2,dive"`
	First    *line                  `json:"first/one"`
	ByName   map[string]line        `json:"by_name" validate:"dive,keys,min=2,endkeys,required"`
	ByNumber map[int][]string       `json:"by_number" validate:"dive,dive,uuid"`
	Note     brisk.Optional[string] `json:"note" validate:"omitempty,min=2"`
	Gift     brisk.Optional[line]   `json:"gift"`
	Due      *time.Time             `json:"due" validate:"omitempty,gt"`
	Wait     time.Duration          `json:"wait" validate:"lte=1s"`
	Low      int                    `json:"low"`
	High     int                    `json:"high" validate:"gtefield=Low"`
	Color    string                 `json:"color" validate:"omitempty,iscolor"`
	Contact  string                 `json:"contact" validate:"omitempty,email|e164"`
	Untagged string                 `validate:"len=0"`
	Hidden   string                 `json:"-" validate:"required_if=Low 7"`
}

// fieldErrors returns what a client is told of a body, as "pointer: detail".
func fieldErrors[T any](t *testing.T, c web.Config, contentType, body string) (list []string) {
	t.Helper()
	r := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body))
	r.Header.Set("Content-Type", contentType)
	_, err := web.Decode[T](r, c)
	if err == nil {
		return nil
	}
	p, _ := errors.AsType[*web.Problem](err)
	if _, hasCause := errors.AsType[validator.ValidationErrors](err); p.Status != 422 || !hasCause {
		t.Errorf("%s: got %v", body, err)
	}
	for _, e := range p.Errors {
		list = append(list, e.Pointer+": "+e.Detail)
	}
	return list
}

func TestValidatorErrorsBecomeFieldErrors(t *testing.T) {
	renaming := validator.New(validator.WithRequiredStructEnabled())
	renaming.RegisterTagNameFunc(func(f reflect.StructField) string { return f.Tag.Get("json") })
	for body, want := range map[string][]string{
		`{}`:                        nil,
		`{"by":"x","state":"lost"}`: {"/by: must be an email address", "/state: must be one of open, paid"},
		`{"lines":[{"sku":"a","qty":1},{"sku":"long"}]}`: {"/lines/1/sku: must have at most 3 characters", "/lines/1/qty: must be at least 1"},
		`{"lines":[{},{},{}]}`:                           {"/lines: must have at most 2 items"},
		`{"first/one":{"qty":1}}`:                        {"/first~1one/sku: is required"},
		`{"by_name":{"a].b[~":{"sku":"a"}}}`:             {"/by_name/a].b[~0/qty: must be at least 1"},
		`{"by_name":{"a":{"sku":"a","qty":1}}}`:          {"/by_name/a: must have at least 2 characters"},
		`{"by_number":{"-4":["x"]}}`:                     {"/by_number/-4/0: must be a UUID"},
		`{"note":"x","gift":{"sku":"a"}}`:                {"/note: must have at least 2 characters", "/gift/qty: must be at least 1"},
		`{"wait":2000000000}`:                            {"/wait: must be at most 1s"},
		`{"low":2,"high":1}`:                             {"/high: must be at least low"},
		`{"color":"x","contact":"x"}`:                    {"/color: must satisfy the rule iscolor", "/contact: is not valid"},
		`{"Untagged":"x"}`:                               {"/Untagged: must have exactly 0 characters"},
		`{"low":7,"high":7}`:                             {": is not valid"},
		`{"due":"2001-01-01T00:00:00Z"}`:                 {"/due: must be in the future"},
	} {
		for _, v := range []*validator.Validate{validator.New(), renaming} {
			c := web.Config{}.WithValidator(v.StructCtx)
			wantErrors(t, body, fieldErrors[purchase](t, c, "application/json", body), "", want)
			wantErrors(t, body, fieldErrors[[]*purchase](t, c, "application/json", "[{},"+body+"]"), "/1", want)
			wantErrors(t, body, fieldErrors[wrapped[*purchase]](t, c, "application/json", `{"data":`+body+"}"), "/data", want)

			var value purchase
			if err := json.Unmarshal([]byte(body), &value); err != nil {
				t.Fatal(err)
			}
			wantErrors(t, body, fieldErrors[*purchase](t, c, "application/msgpack", string(must(msgpack.Marshal(value)))), "", want)
		}
	}
}

func wantErrors(t *testing.T, body string, got []string, prefix string, want []string) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(got, want string) bool { return got == prefix+want }) {
		t.Errorf("%s at %q: got %q; want %q", body, prefix, got, want)
	}
}

func TestValidatorWithOtherBodies(t *testing.T) {
	c := web.Config{}.WithValidator(validator.New().StructCtx)
	wantErrors(t, "a number", fieldErrors[int](t, c, "application/json", "1"), "", nil)
	wantErrors(t, "a time", fieldErrors[time.Time](t, c, "application/json", `"2001-01-01T00:00:00Z"`), "", nil)
	wantErrors(t, "a map", fieldErrors[map[string]line](t, c, "application/json", `{"k":{"qty":1}}`), "", []string{"/k/sku: is required"})
	type unnamed = struct {
		Lines []line `json:"lines" validate:"dive"`
	}
	many := fieldErrors[unnamed](t, c, "application/json", `{"lines":[`+strings.Repeat("{},", 1000)+`{}]}`)
	if len(many) != 100 || many[99] != "/lines/49/qty: must be at least 1" {
		t.Errorf("got %d errors: %q", len(many), many)
	}
}

func TestValidatorChecksAPatchedValue(t *testing.T) {
	c := web.Config{}.WithValidator(validator.New().StructCtx)
	_, err := apply(purchase{First: &line{"a", 1}}, `{"first/one":{"sku":null}}`, c)
	if p, ok := errors.AsType[*web.Problem](err); !ok || !slices.Equal(p.Errors, []web.FieldError{{Pointer: "/first~1one/sku", Detail: "is required"}}) {
		t.Errorf("got %v", err)
	}
}
