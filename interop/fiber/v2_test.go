package fiber_test

import (
	"fmt"
	"testing"

	"github.com/gofiber/fiber/v2"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

func startV2(t *testing.T, brisk bool, bodyLimit int) string {
	var config fiber.Config
	if brisk {
		config = fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal}
	}
	config.BodyLimit, config.DisableStartupMessage = bodyLimit, true
	app := fiber.New(config)
	app.Get("/value/JSON/:name", func(c *fiber.Ctx) error { return c.JSON(webtest.Value(c.Params("name"))) })
	app.Get("/value/JSONP/:name", func(c *fiber.Ctx) error { return c.JSONP(webtest.Value(c.Params("name")), "f") })
	app.Get("/value/Problem/:name", func(c *fiber.Ctx) error {
		return c.JSON(webtest.Value(c.Params("name")), "application/problem+json")
	})

	// What is decoded must outlast the buffer that Fiber reuses.
	kept := make(chan any, 500)
	app.Post("/bind/:target", func(c *fiber.Ctx) error {
		v := webtest.Target(c.Params("target"))
		if err := c.BodyParser(v); err != nil {
			return c.Status(400).JSON([]any{v, fmt.Sprintf("%T %v", err, err)})
		}
		if order, ok := v.(*webtest.Order); ok && order.Validate() != nil {
			return fiber.ErrUnprocessableEntity
		}
		keep(kept, v)
		return c.JSON(v)
	})
	app.Get("/kept", func(c *fiber.Ctx) error { return c.JSON(drain(kept)) })
	return serve(t, app.Listener, app.Shutdown)
}

func TestV2SameAsStock(t *testing.T) { compare(t, startV2) }
