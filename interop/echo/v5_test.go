package echo_test

import (
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"testing"

	"github.com/labstack/echo/v5"
	"github.com/labstack/echo/v5/middleware"

	"github.com/brisk-go/brisk/contrib/echo/echo5"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

func newV5(exposeErrors bool) *echo.Echo {
	e := echo.NewWithConfig(echo.Config{
		Logger:           slog.New(slog.DiscardHandler),
		Validator:        validator{},
		HTTPErrorHandler: echo.DefaultHTTPErrorHandler(exposeErrors),
	})
	e.GET("/value/:renderer/:name", func(c *echo.Context) error {
		v := webtest.Value(c.Param("name"))
		switch c.Param("renderer") {
		case "Pretty":
			return c.JSONPretty(202, v, "\t")
		case "JSONP":
			return c.JSONP(202, "f", v)
		}
		return c.JSON(202, v)
	})
	bind := func(c *echo.Context) error {
		v := webtest.Target(c.Param("target"))
		if err := c.Bind(v); err != nil {
			return err
		}
		if err := c.Validate(v); err != nil {
			return echo.NewHTTPError(422, err.Error())
		}
		return c.JSON(200, v)
	}
	e.POST("/bind/:target", bind)
	e.POST("/body-limit/:target", bind, middleware.BodyLimit(webtest.Limit))
	e.POST("/max-bytes/:target", bind, echo.WrapMiddleware(func(next http.Handler) http.Handler {
		return http.MaxBytesHandler(next, webtest.Limit)
	}))
	e.POST("/inspect/:target", func(c *echo.Context) error {
		v := webtest.Target(c.Param("target"))
		err := e.JSONSerializer.Deserialize(c, v)
		return c.JSON(200, []any{v, fmt.Sprintf("%T %T %v", err, errors.Unwrap(err), err)})
	})
	return e
}

func TestV5SameAsStock(t *testing.T) {
	compare(t, func(verbose, brisk bool) http.Handler {
		e := newV5(verbose)
		if brisk {
			e.JSONSerializer = briskecho.Serializer{}
		}
		return e
	})
}

func TestV5Config(t *testing.T) {
	e := newV5(false)
	e.JSONSerializer = briskecho.Serializer{Config: limited}
	checkLimited(t, webtest.Serve(t, e))
}
