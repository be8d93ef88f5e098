// Package gin stands in for the few names of Gin that the checks know.
package gin

import (
	"net/http"

	"github.com/gin-gonic/gin/binding"
)

type H map[string]any

type Context struct {
	Request *http.Request
	Writer  http.ResponseWriter
}

func (*Context) JSON(int, any)               {}
func (*Context) IndentedJSON(int, any)       {}
func (*Context) Data(int, string, []byte)    {}
func (*Context) String(int, string, ...any)  {}
func (*Context) GetRawData() ([]byte, error) { return nil, nil }
func (*Context) ShouldBindJSON(any) error    { return nil }
func (*Context) ShouldBind(any) error        { return nil }
func (*Context) XML(int, any)                {}

func (*Context) MustBindWith(any, binding.Binding) error       { return nil }
func (*Context) ShouldBindWith(any, binding.Binding) error     { return nil }
func (*Context) ShouldBindBodyWith(any, binding.Binding) error { return nil }
