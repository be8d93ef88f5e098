//go:build !stock

package main

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/web"
)

// A webAPI has the handlers that use package web.
type webAPI struct {
	store   *store
	config  web.Config
	orders  *cache.Encoded[string]
	changes *changeLog
}

// newWebRouter returns a handler whose feeds end with ctx.
func newWebRouter(ctx context.Context, s *store) http.Handler {
	a := &webAPI{
		store: s,
		config: web.Config{}.
			WithCompression(true).
			WithValidator(validation.StructCtx).
			WithLimits(brisk.Limits{MaxBytes: maxBodyBytes}),
		orders:  cache.NewEncoded[string](cache.Options{MaxBytes: 1 << 20}),
		changes: newChangeLog(ctx.Done()),
	}
	router := gin.New()
	router.Use(gin.Recovery())
	router.GET("/devices", a.listDevices)
	router.GET("/devices/export", a.exportDevices)
	router.GET("/devices/changes", a.watchDevices)
	router.GET("/devices/:id", a.getDevice)
	router.PATCH("/devices/:id", a.patchDevice)
	router.POST("/orders", a.createOrder)
	router.GET("/orders/:id", a.getOrder)
	return router
}

func (a *webAPI) listDevices(c *gin.Context) {
	list, err := listOf(c, a.store)
	if err != nil {
		a.fail(c, &web.Problem{Status: http.StatusBadRequest, Detail: err.Error()})
		return
	}
	web.Respond(c.Writer, c.Request, http.StatusOK, list, a.config)
}

func (a *webAPI) exportDevices(c *gin.Context) {
	if accept := c.GetHeader("Accept"); accept == "" || accept == "*/*" {
		c.Request.Header.Set("Accept", "application/x-ndjson") // which the flag -devices reads
	}
	web.Stream(c.Writer, c.Request, func(yield func(*Device, error) bool) {
		for device := range a.store.devices {
			if !yield(device, nil) {
				return
			}
		}
	}, a.config)
}

// watchDevices sends each change from now on, or from after the last one that the client has had.
func (a *webAPI) watchDevices(c *gin.Context) {
	after := a.changes.latest()
	if id := c.GetHeader("Last-Event-ID"); id != "" {
		var err error
		if after, err = strconv.Atoi(id); err != nil || !a.changes.reaches(after) {
			a.fail(c, &web.Problem{Status: http.StatusGone, Detail: "the changes since that event are not kept; list the devices again"})
			return
		}
	}
	web.Stream(c.Writer, c.Request, a.changes.follow(c.Request.Context(), after), a.config.WithHeartbeat(15*time.Second))
}

func (a *webAPI) getDevice(c *gin.Context) {
	device, err := a.store.device(c.Param("id"))
	if err != nil {
		a.fail(c, err)
		return
	}
	web.Respond(c.Writer, c.Request, http.StatusOK, device, a.config.WithETags(true))
}

func (s *store) device(id string) (*Device, error) {
	i, ok := s.deviceIndex[id]
	if !ok {
		return nil, errNotFound
	}
	return &s.page(1 + i/pageSize)[i%pageSize], nil
}

func (a *webAPI) patchDevice(c *gin.Context) {
	patch, ok := web.BindPatch[Device](c.Writer, c.Request, a.config)
	if !ok {
		return
	}
	device, err := a.store.updateDevice(c.Param("id"), func(d *Device) error {
		next, err := patch.Apply(*d) // which checks If-Match, and validates
		if err != nil {
			return err
		}
		if next.ID != d.ID {
			return web.FieldError{Pointer: "/id", Detail: "can't be changed"}
		}
		next.LastUpdated = time.Now().UTC().Format(time.RFC3339)
		*d = next
		a.changes.add(next) // under the store's lock, so that the order is that of the writes
		return nil
	})
	if err != nil {
		a.fail(c, err)
		return
	}
	web.Respond(c.Writer, c.Request, http.StatusOK, device, a.config.WithETags(true))
}

func (a *webAPI) createOrder(c *gin.Context) {
	order, ok := web.Bind[*Order](c.Writer, c.Request, a.config)
	if !ok {
		return
	}
	if gone := a.store.putOrder(order); gone != "" {
		a.orders.Invalidate(gone)
	}
	web.Respond(c.Writer, c.Request, http.StatusCreated, order, a.config)
}

func (a *webAPI) getOrder(c *gin.Context) {
	id := c.Param("id")
	web.RespondCached(c.Writer, c.Request, a.orders, id, func(context.Context) (*Order, error) {
		order, err := a.store.order(id)
		return order, asProblem(err)
	}, a.config)
}

func (a *webAPI) fail(c *gin.Context, err error) {
	web.Fail(c.Writer, c.Request, asProblem(err), a.config)
}

func asProblem(err error) error {
	if errors.Is(err, errNotFound) {
		return &web.Problem{Status: http.StatusNotFound, Detail: errNotFound.Error()}
	}
	return err
}
