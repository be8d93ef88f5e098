package fiber_test

import (
	"fmt"
	"net"
	"testing"

	"github.com/gofiber/fiber/v3"

	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/interop/internal/webtest"
)

type validator struct{}

func (validator) Validate(v any) error {
	if order, ok := v.(*webtest.Order); ok && order.Validate() != nil {
		return fiber.ErrUnprocessableEntity
	}
	return nil
}

func startV3(t *testing.T, brisk bool, bodyLimit int) string {
	var config fiber.Config
	if brisk {
		config = fiber.Config{JSONEncoder: json.Marshal, JSONDecoder: json.Unmarshal}
		config.MsgPackEncoder, config.MsgPackDecoder = msgpack.Marshal, msgpack.Unmarshal
	}
	config.BodyLimit, config.StructValidator = bodyLimit, validator{}
	app := fiber.New(config)
	app.Get("/value/:renderer/:name", func(c fiber.Ctx) error {
		v := webtest.Value(c.Params("name"))
		switch c.Params("renderer") {
		case "JSONP":
			return c.JSONP(v, "f")
		case "Problem":
			return c.JSON(v, "application/problem+json")
		case "MsgPack":
			return c.MsgPack(v)
		}
		return c.JSON(v)
	})

	kept := make(chan any, 500)
	app.Post("/bind/:target", func(c fiber.Ctx) error {
		v := webtest.Target(c.Params("target"))
		switch err := c.Bind().Body(v); err {
		case nil:
			keep(kept, v)
			return c.JSON(v)
		case fiber.ErrUnprocessableEntity:
			return err
		default:
			return c.Status(400).JSON([]any{v, fmt.Sprintf("%T %v", err, err)})
		}
	})
	app.Get("/kept", func(c fiber.Ctx) error { return c.JSON(drain(kept)) })
	run := func(l net.Listener) error { return app.Listener(l, fiber.ListenConfig{DisableStartupMessage: true}) }
	return serve(t, run, app.Shutdown)
}

func TestV3SameAsStock(t *testing.T) { compare(t, startV3) }

// Fiber comes with no MessagePack to compare with.
func TestV3MsgPack(t *testing.T) {
	url := startV3(t, true, 0)
	for body, want := range map[string]int{"\x81\xa2id\x07": 200, "\x81\xa2id\x00": 422, "\x81\xa2id\xa1x": 400, "\x81\xa2id": 400} {
		if got := webtest.Send(t, url, webtest.Request{Path: "/bind/order", ContentType: fiber.MIMEApplicationMsgPack, Body: body}); got.Status != want {
			t.Errorf("%q: got %d %s, want %d", body, got.Status, got.Body, want)
		}
	}
	got := webtest.Send(t, url, webtest.Request{Path: "/value/MsgPack/unicode"})
	if got.Body != "\x93\xa2é\xa9日本語\xa4😀" || got.Header.Get("Content-Type") != (msgpack.Config{}).ContentType() {
		t.Errorf("got %v %q", got.Header, got.Body)
	}
	if got := webtest.Send(t, url, webtest.Request{Path: "/value/MsgPack/channel"}); got.Status != 500 {
		t.Errorf("a channel: got %d %q", got.Status, got.Body)
	}
}
