// Package echo stands in for the few names of Echo that the checks know.
package echo

import "net/http"

type Context interface {
	Request() *http.Request
	JSONBlob(int, []byte) error
	JSONPretty(int, any, string) error
}

type DefaultBinder struct{}

func (*DefaultBinder) BindBody(Context, any) error { return nil }
