package echo_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/labstack/echo/v5"

	"github.com/brisk-go/brisk/contrib/echo/echo5"
	"github.com/brisk-go/brisk/internal/test/waittest"
)

func TestSlowClientsHoldLittle(t *testing.T) {
	e := echo.New()
	read := func(body io.Reader) error {
		c := e.NewContext(httptest.NewRequest(http.MethodPost, "/", body), httptest.NewRecorder())
		return briskecho.Serializer{}.Deserialize(c, new(string))
	}
	waittest.Check(t, func(*waittest.Peer) {
		if err := read(strings.NewReader(`"` + waittest.Large + `"`)); err != nil {
			t.Error(err)
		}
	}, func(p *waittest.Peer) { _ = read(p) })
}
