package echo_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/brisk-go/brisk/contrib/echo/echo4"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

func newV4(debug bool) *echo.Echo {
	e := echo.New()
	e.Debug, e.Validator = debug, validator{}
	e.Logger.SetOutput(io.Discard)
	e.GET("/value/JSON/:name", func(c echo.Context) error { return c.JSON(202, webtest.Value(c.Param("name"))) })
	e.GET("/value/Pretty/:name", func(c echo.Context) error { return c.JSONPretty(202, webtest.Value(c.Param("name")), "\t") })
	e.GET("/value/JSONP/:name", func(c echo.Context) error { return c.JSONP(202, "f", webtest.Value(c.Param("name"))) })
	bind := func(c echo.Context) error {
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
	e.POST("/body-limit/:target", bind, middleware.BodyLimit(fmt.Sprint(webtest.Limit, "B")))
	e.POST("/max-bytes/:target", func(c echo.Context) error {
		c.Request().Body = http.MaxBytesReader(c.Response(), c.Request().Body, webtest.Limit)
		return bind(c)
	})
	e.POST("/inspect/:target", func(c echo.Context) error {
		v := webtest.Target(c.Param("target"))
		err := e.JSONSerializer.Deserialize(c, v)
		return c.JSON(200, []any{v, fmt.Sprintf("%T %T %v", err, errors.Unwrap(err), err)})
	})
	return e
}

func TestV4SameAsStock(t *testing.T) {
	compare(t, func(verbose, brisk bool) http.Handler {
		e := newV4(verbose)
		if brisk {
			e.JSONSerializer = briskecho.Serializer{}
		}
		return e
	})
}

func TestV4Config(t *testing.T) {
	e := newV4(false)
	e.JSONSerializer = briskecho.Serializer{Config: limited}
	checkLimited(t, webtest.Serve(t, e))
}
