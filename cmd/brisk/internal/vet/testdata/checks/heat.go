package checks

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"io"
	"net/http"
	"sync"

	"connectrpc.com/connect"
	"github.com/gin-gonic/gin"
	"github.com/gofiber/fiber/v2"
	"github.com/labstack/echo/v4"
)

type Item struct{ Name string }

var (
	out   io.Writer
	item  Item
	items []Item
	once  sync.Once
	store interface{ save() }
)

func handler(w http.ResponseWriter, r *http.Request) {
	gob.NewEncoder(out).Encode(item) // want gobpermessage
	helper[int]()
	store.save()
	once.Do(func() { gob.NewEncoder(out).Encode(item) })
	once.Do(lazily)
	go func() { gob.NewEncoder(out).Encode(item) }() // want gobpermessage
}

func helper[T any]() { deeper() }
func deeper()        { gob.NewEncoder(out).Encode(item) } // want gobpermessage

type disk struct{}

func (disk) save() { gob.NewEncoder(out).Encode(item) } // want gobpermessage

func lazily() {
	for range items {
		gob.NewEncoder(out).Encode(item)
	}
}

func Routes() http.HandlerFunc {
	gob.NewEncoder(out).Encode(item)
	return func(http.ResponseWriter, *http.Request) {
		gob.NewEncoder(out).Encode(item) // want gobpermessage
	}
}

func inGin(c *gin.Context) {
	data, _ := json.Marshal(item) // want marshalwrite web
	c.Data(200, "application/json", data)
}

func inEcho(c echo.Context) error {
	data, _ := json.Marshal(item) // want marshalwrite web
	return c.JSONBlob(200, data)
}

func inFiber(c *fiber.Ctx) error {
	data, _ := json.Marshal(item) // want marshalwrite web
	return c.Send(data)
}

type UnimplementedShopServer struct{}

func (UnimplementedShopServer) Get(context.Context, *Item) (*Item, error) { return nil, nil }

type shop struct{ UnimplementedShopServer }

func (shop) Get(context.Context, *Item) (*Item, error) {
	return nil, gob.NewEncoder(out).Encode(item) // want gobpermessage
}

func (shop) Other(context.Context, *Item) (*Item, error) {
	return nil, gob.NewEncoder(out).Encode(item)
}

type message struct{}

func (*message) ProtoMessage() {}

func (disk) Call(context.Context, *message) (*message, error) {
	return nil, gob.NewEncoder(out).Encode(item) // want gobpermessage
}

func (disk) Connect(context.Context, *connect.Request[Item]) error {
	return gob.NewEncoder(out).Encode(item) // want gobpermessage
}

func Loops() {
	gob.NewEncoder(out).Encode(item)
	for range items {
		gob.NewEncoder(out).Encode(item) // want gobpermessage
		if item.Name == "" {
			gob.NewEncoder(out).Encode(item)
			return
		}
		if _, err := out.Write(nil); err != nil {
			gob.NewEncoder(out).Encode(item)
		}
		if item.Name == "last" {
			gob.NewEncoder(out).Encode(item)
			break
		}
	}
}

var table = func() int {
	for range items {
		gob.NewEncoder(out).Encode(item)
	}
	return 0
}()

func init() {
	for range items {
		gob.NewEncoder(out).Encode(item)
	}
	setUp()
	go worker()
}

func setUp() {
	for range items {
		gob.NewEncoder(out).Encode(item)
		setUp()
	}
}

func worker() {
	for {
		gob.NewEncoder(out).Encode(item) // want gobpermessage
	}
}

func silenced(w http.ResponseWriter) {
	gob.NewEncoder(out).Encode(item) //brisk:ignore gobpermessage it is rare
	gob.NewEncoder(out).Encode(item) // want gobpermessage
	//brisk:ignore indent,gobpermessage
	gob.NewEncoder(out).Encode(item)
	//brisk:ignore
	_ = []error{
		gob.NewEncoder(out).Encode(item),
	}
	//brisk:ignore indent
	gob.NewEncoder(out).Encode(item) // want gobpermessage
}
