// This program serves requests through middleware in several frameworks, with no network, and
// writes a CPU profile. It is built in the module interop, which requires them.
//
//	frameworks cpu FILE
package main

import (
	"context"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime/pprof"
	"strings"

	fiber2 "github.com/gofiber/fiber/v2"
	fiber3 "github.com/gofiber/fiber/v3"
	echo4 "github.com/labstack/echo/v4"
	echo5 "github.com/labstack/echo/v5"
	"github.com/valyala/fasthttp"
)

type item struct {
	Name string
	Tags []string
}

var (
	body  = "[" + strings.Repeat(`{"Name":"kettle","Tags":["a","b"]},`, 200) + "{}]"
	items = make([]item, 2000)
)

//go:noinline
func wrap[C any, H ~func(C) error](next H) H { return func(c C) error { return next(c) } }

//go:noinline
func guard[C any, H ~func(C) error](next H) H { return func(c C) error { return next(c) } }

func bindEcho4(c echo4.Context) error  { return new(echo4.DefaultBinder).BindBody(c, new([]item)) }
func listEcho4(c echo4.Context) error  { return c.JSON(http.StatusOK, items) }
func bindEcho5(c *echo5.Context) error { return echo5.BindBody(c, new([]item)) }
func listEcho5(c *echo5.Context) error { return c.JSON(http.StatusOK, items) }
func bindFiber2(c *fiber2.Ctx) error   { return c.BodyParser(new([]item)) }
func listFiber2(c *fiber2.Ctx) error   { return c.JSON(items) }
func bindFiber3(c fiber3.Ctx) error    { return c.Bind().Body(new([]item)) }
func listFiber3(c fiber3.Ctx) error    { return c.JSON(items) }

func overHTTP(h http.Handler) func(path string) int {
	return func(path string) int {
		request, response := httptest.NewRequest(http.MethodPost, path, strings.NewReader(body)), httptest.NewRecorder()
		request.Header.Set("Content-Type", "application/json")
		h.ServeHTTP(response, request)
		return response.Code
	}
}

func overFastHTTP(h fasthttp.RequestHandler) func(path string) int {
	return func(path string) int {
		var c fasthttp.RequestCtx
		c.Request.Header.SetMethod(http.MethodPost)
		c.Request.Header.SetContentType("application/json")
		c.Request.SetRequestURI(path)
		c.Request.SetBodyString(body)
		h(&c)
		return c.Response.StatusCode()
	}
}

func servers() map[string]func(path string) int {
	e4 := echo4.New()
	e4.Use(wrap[echo4.Context, echo4.HandlerFunc])
	g4 := e4.Group("/api", guard[echo4.Context, echo4.HandlerFunc])
	g4.POST("/bind", bindEcho4)
	g4.POST("/list", listEcho4)

	e5 := echo5.New()
	e5.Use(wrap[*echo5.Context, echo5.HandlerFunc])
	g5 := e5.Group("/api", guard[*echo5.Context, echo5.HandlerFunc])
	g5.POST("/bind", bindEcho5)
	g5.POST("/list", listEcho5)

	f2, next2 := fiber2.New(), func(c *fiber2.Ctx) error { return c.Next() }
	f2.Use(next2)
	f2.Post("/api/bind", next2, bindFiber2)
	f2.Post("/api/list", next2, listFiber2)

	f3, next3 := fiber3.New(), func(c fiber3.Ctx) error { return c.Next() }
	f3.Use(next3)
	f3.Post("/api/bind", next3, bindFiber3)
	f3.Post("/api/list", next3, listFiber3)

	return map[string]func(string) int{
		"Echo4": overHTTP(e4), "Echo5": overHTTP(e5), "Fiber2": overFastHTTP(f2.Handler()), "Fiber3": overFastHTTP(f3.Handler()),
	}
}

func main() {
	file, err := os.Create(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	if err := pprof.StartCPUProfile(file); err != nil {
		log.Fatal(err)
	}
	defer pprof.StopCPUProfile()
	for name, serve := range servers() {
		pprof.Do(context.Background(), pprof.Labels("scenario", name), func(context.Context) {
			for range 5000 {
				if serve("/api/bind") != http.StatusOK || serve("/api/list") != http.StatusOK {
					log.Fatal(name, " fails a request")
				}
			}
		})
	}
}
