package checks

import (
	"io"
	"net/http"
	"testing"
)

func NewMock(t testing.TB) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { io.ReadAll(r.Body) }
}
