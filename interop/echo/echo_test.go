// Package echo_test holds Echo with contrib/echo to Echo as it comes.
package echo_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

// compare holds a version of Echo to itself. A verbose one shows clients the causes of errors.
func compare(t *testing.T, build func(verbose, brisk bool) http.Handler) {
	requests := slices.Concat(
		webtest.Bindings("/bind"),
		webtest.Bindings("/inspect"),
		webtest.AroundLimit("/body-limit/order", false),
		webtest.AroundLimit("/body-limit/order", true),
		webtest.AroundLimit("/max-bytes/order", false),
		webtest.AroundLimit("/max-bytes/order", true),
		webtest.Renderings([]string{"JSON", "Pretty", "JSONP"}, "?pretty"),
	)
	for _, verbose := range []bool{false, true} {
		server := func(brisk bool) webtest.Server {
			return func(t *testing.T) string { return webtest.Serve(t, build(verbose, brisk)) }
		}
		webtest.Compare(t, server(false), server(true), requests, 200, 202, 400, 413, 415, 422, 500)
	}
}

type validator struct{}

func (validator) Validate(v any) error {
	if order, ok := v.(*webtest.Order); ok {
		return order.Validate()
	}
	return nil
}

var limited = json.Strict.WithLimits(brisk.Limits{MaxBytes: webtest.Limit})

// checkLimited checks a server whose Config is limited.
func checkLimited(t *testing.T, url string) {
	for body, want := range map[string]int{
		`{"id":1}`:           200,
		`{"id":1,"other":1}`: 400,
		`{"id":1,"id":1}`:    400,
		`{"id":`:             400,
		`{"id":1` + strings.Repeat(" ", webtest.Limit-8) + `}`: 200,
		`{"id":1` + strings.Repeat(" ", webtest.Limit-7) + `}`: 413,
		`{"note":"` + strings.Repeat("a", 50*webtest.Limit):    413,
	} {
		got := webtest.Send(t, url, webtest.Request{Path: "/bind/order", ContentType: webtest.JSON, Body: body, Chunked: true})
		if got.Status != want {
			t.Errorf("%.30s (%d bytes): got %d %s, want %d", body, len(body), got.Status, got.Body, want)
		}
	}
}
