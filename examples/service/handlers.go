package main

import (
	"crypto/rand"
	"errors"
	"net/http"
	"os"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	ginjson "github.com/gin-gonic/gin/codec/json"
	"github.com/go-playground/validator/v10"
)

const maxBodyBytes = 256 << 10

// An api has the handlers that use Gin's own binding and rendering. None of them knows which JSON library Gin uses.
type api struct{ store *store }

func newRouter(s *store) http.Handler {
	a := api{s}
	router := gin.New()
	router.Use(gin.Recovery())
	router.GET("/devices", a.listDevices)
	router.GET("/devices/export", a.exportDevices)
	router.PATCH("/devices/:id", a.patchDevice)
	router.POST("/orders", a.createOrder)
	router.GET("/orders/:id", a.getOrder)
	return http.MaxBytesHandler(router, maxBodyBytes)
}

func (a api) listDevices(c *gin.Context) {
	list, err := listOf(c, a.store)
	if err != nil {
		c.JSON(http.StatusBadRequest, gin.H{"error": err.Error()})
		return
	}
	c.JSON(http.StatusOK, list)
}

// listOf returns the page that a request asks for. The error is for the client.
func listOf(c *gin.Context, s *store) (*DeviceList, error) {
	page, err := strconv.Atoi(c.DefaultQuery("page", "1"))
	if err != nil || page < 1 {
		return nil, errors.New("page must be a whole number from 1 on")
	}
	list := &DeviceList{Devices: s.page(page), Total: s.total, RequestID: c.GetHeader("X-Request-Id")}
	if list.RequestID == "" {
		list.RequestID = rand.Text()
	}
	return list, nil
}

// exportDevices writes a device a line. It holds no lock while it writes.
func (a api) exportDevices(c *gin.Context) {
	c.Header("Content-Type", "application/x-ndjson")
	encoder := ginjson.API.NewEncoder(c.Writer)
	for device := range a.store.devices {
		if err := encoder.Encode(device); err != nil {
			cutOff(c, err)
			return
		}
	}
}

// cutOff breaks the connection, which is the only way to say that a response has failed once its
// status is sent. A panic with http.ErrAbortHandler won't do: gin.Recovery swallows it, and the
// body then ends as if it were whole.
func cutOff(c *gin.Context, cause error) {
	err := http.NewResponseController(c.Writer).SetWriteDeadline(time.Unix(1, 0))
	_ = c.Error(errors.Join(cause, err)) // for logging middleware
}

func (a api) patchDevice(c *gin.Context) {
	var patch DevicePatch
	if err := c.ShouldBindJSON(&patch); err != nil {
		refuse(c, err)
		return
	}
	device, err := a.store.updateDevice(c.Param("id"), func(d *Device) error {
		patch.applyTo(d, time.Now())
		return validate(d)
	})
	if err != nil {
		refuse(c, err)
		return
	}
	c.JSON(http.StatusOK, device)
}

func (a api) createOrder(c *gin.Context) {
	var order Order
	if err := c.ShouldBindJSON(&order); err != nil {
		refuse(c, err)
		return
	}
	a.store.putOrder(&order)
	c.JSON(http.StatusCreated, &order)
}

func (a api) getOrder(c *gin.Context) {
	order, err := a.store.order(c.Param("id"))
	if err != nil {
		refuse(c, err)
		return
	}
	c.JSON(http.StatusOK, order)
}

// refuse answers a request that is at fault. A decoder's own message stays out of the answer,
// since it names Go types and each library words it differently.
func refuse(c *gin.Context, err error) {
	status, message := http.StatusBadRequest, "the body is not JSON of the expected form"
	if invalid, ok := errors.AsType[validator.ValidationErrors](err); ok {
		status, message = http.StatusUnprocessableEntity, describe(invalid)
	} else if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		status, message = http.StatusRequestEntityTooLarge, "the body is larger than "+strconv.Itoa(maxBodyBytes)+" bytes"
	} else if errors.Is(err, os.ErrDeadlineExceeded) {
		status, message = http.StatusRequestTimeout, "the body came too slowly"
	} else if errors.Is(err, errNotFound) {
		status, message = http.StatusNotFound, errNotFound.Error()
	}
	c.JSON(status, gin.H{"error": message})
}
