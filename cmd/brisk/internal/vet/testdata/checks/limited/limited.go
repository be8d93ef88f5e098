// Package limited has middleware that bounds every body.
package limited

import (
	"io"
	"net/http"
)

func Limit(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
		next.ServeHTTP(w, r)
	})
}

func Handle(w http.ResponseWriter, r *http.Request) { io.ReadAll(r.Body) }
