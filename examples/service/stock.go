//go:build stock

// With the tag stock, this file takes the place of those that import brisk. The service then has
// Gin as it comes and imports nothing of brisk, which makes it a fair subject for brisk go build.

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

const (
	defaultLibrary = "std"
	libraryChoices = defaultLibrary
)

func routerFor(_ context.Context, library string, s *store) (http.Handler, error) {
	return newRouter(s), useLibrary(library)
}

var libraries = []string{defaultLibrary}

func useLibrary(name string) error {
	if name != defaultLibrary {
		return fmt.Errorf("unknown JSON library %q: a build with the tag stock has only %v", name, libraries)
	}
	return nil
}

// A DevicePatch changes a device. A field that is absent stays as it is, and null clears one.
type DevicePatch struct {
	Name       patchField[string]         `json:"name"`
	State      patchField[string]         `json:"state"`
	Attributes patchField[map[string]any] `json:"attributes"`
}

// A patchField knows whether the request had it.
type patchField[T any] struct {
	isPresent bool
	value     T
}

func (f *patchField[T]) UnmarshalJSON(data []byte) error {
	*f = patchField[T]{isPresent: true}
	return json.Unmarshal(data, &f.value)
}

// Patch sets *target, unless the field was absent.
func (f *patchField[T]) Patch(target *T) {
	if f.isPresent {
		*target = f.value
	}
}
