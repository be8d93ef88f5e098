// Package api is served behind middleware that it doesn't import.
package api

import (
	"io"
	"net/http"
)

func Handle(w http.ResponseWriter, r *http.Request) { io.ReadAll(r.Body) }
