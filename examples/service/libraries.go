//go:build !stock

package main

import (
	"context"
	"fmt"
	"io"
	"net/http"

	"github.com/bytedance/sonic"
	ginjson "github.com/gin-gonic/gin/codec/json"
	goccy "github.com/goccy/go-json"

	briskgin "github.com/brisk-go/brisk/contrib/gin"
)

const (
	defaultLibrary = "web"
	libraryChoices = "web, or for Gin's own binding and rendering std, goccy, sonic or brisk"
)

func routerFor(ctx context.Context, library string, s *store) (http.Handler, error) {
	if library == "web" {
		return newWebRouter(ctx, s), nil
	}
	return newRouter(s), useLibrary(library)
}

// libraries are those that Gin itself can use.
var libraries = []string{"std", "goccy", "sonic", "brisk"}

// stockAPI is what Gin starts with: encoding/json, unless a build tag says otherwise.
var stockAPI = ginjson.API

// useLibrary makes Gin bind and render JSON with the named library.
// A service of your own needs only the line for brisk.
func useLibrary(name string) error {
	switch name {
	case "brisk":
		briskgin.Install()
	case "std":
		ginjson.API = stockAPI
	case "goccy":
		ginjson.API = goccyAPI{}
	case "sonic":
		ginjson.API = sonicAPI{sonic.ConfigStd}
	default:
		return fmt.Errorf("unknown JSON library %q: want web or one of %v", name, libraries)
	}
	return nil
}

// goccyAPI makes the calls that Gin makes when it is built with the tag go_json.
type goccyAPI struct{}

func (goccyAPI) Marshal(v any) ([]byte, error)          { return goccy.Marshal(v) }
func (goccyAPI) Unmarshal(data []byte, v any) error     { return goccy.Unmarshal(data, v) }
func (goccyAPI) NewEncoder(w io.Writer) ginjson.Encoder { return goccy.NewEncoder(w) }
func (goccyAPI) NewDecoder(r io.Reader) ginjson.Decoder { return goccy.NewDecoder(r) }
func (goccyAPI) MarshalIndent(v any, prefix, indent string) ([]byte, error) {
	return goccy.MarshalIndent(v, prefix, indent)
}

// sonicAPI, with sonic.ConfigStd, makes the calls that Gin makes when it is built with the tag sonic.
type sonicAPI struct{ sonic.API }

func (s sonicAPI) NewEncoder(w io.Writer) ginjson.Encoder { return s.API.NewEncoder(w) }
func (s sonicAPI) NewDecoder(r io.Reader) ginjson.Decoder { return s.API.NewDecoder(r) }
