package gin_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"

	"github.com/brisk-go/brisk/contrib/gin"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/test/waittest"
)

func TestSlowClientsHoldLittle(t *testing.T) {
	bind := func(body io.Reader) error {
		return briskgin.Binding(json.Config{}).Bind(httptest.NewRequest(http.MethodPost, "/", body), new(string))
	}
	waittest.Check(t, func(*waittest.Peer) {
		if err := bind(strings.NewReader(`"` + waittest.Large + `"`)); err != nil {
			t.Error(err)
		}
	}, func(p *waittest.Peer) { _ = bind(p) })

	render := func(text string) func(*waittest.Peer) {
		return func(p *waittest.Peer) {
			c, _ := gin.CreateTestContext(p)
			briskgin.Render(c, http.StatusOK, json.Config{}, text)
		}
	}
	waittest.Check(t, render(waittest.Large), render("small"))
}
