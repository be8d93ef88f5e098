package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/internal/test/servertest"
)

// These are facts of examples/service.
const (
	pageSize        = 50
	maxOrders       = 1000
	serviceMaxBytes = 256 << 10
)

// A serviceModel is what the example service should hold.
type serviceModel struct {
	orders []workload.Large // to copy from
	posted atomic.Int64

	mu      sync.RWMutex // held for the whole of an exchange, so that the devices are known exactly
	devices []workload.Device
	lines   [][]byte // of each device in the export
}

func serviceTarget(program, folder string, timeout time.Duration) (*target, error) {
	m := &serviceModel{orders: workload.Larges()}
	for _, list := range workload.DeviceLists()[:8] {
		m.devices = append(m.devices, list.Devices...)
	}
	for _, device := range m.devices {
		m.lines = append(m.lines, jsonLine(device))
	}
	file := filepath.Join(folder, "devices.ndjson")
	flags := append([]string{"-devices", file, "-timeout", timeout.String()}, servertest.ServiceFlags...)
	return &target{
		name:    "service",
		command: exec.Command(program, flags...),
		honest: []act{
			{"honest: list", m.list}, {"honest: post and read back", m.postAndReadBack}, {"honest: patch", m.patch},
			{"honest: post a long order", m.postLong}, {"honest: export", m.export},
		},
		warmRounds: maxOrders / (2 * honestClients), // a round stores two new orders
		upload:     func(c *client) (request, []byte) { return m.post(m.order(c)) },
		invalid:    m.invalid,
		download:   func(*client) request { return request{line: "GET /devices/export"} },
		uploaded:   http.StatusCreated,
		maxBytes:   serviceMaxBytes,
		feed: func(*client) (request, []byte) {
			return request{line: "GET /devices/changes"}.with("Accept: text/event-stream"), nil
		},
	}, os.WriteFile(file, bytes.Join(m.lines, nil), 0o600)
}

func jsonLine(v any) []byte { return append(must(json.Marshal(v)), '\n') }

// order has the client's token in each kind of value that a decoder makes.
func (m *serviceModel) order(c *client) workload.Large {
	o := pick(m.orders...)
	o.ID, o.Note, o.Signature = c.token, c.filler(500)+"\n", []byte(c.token)
	o.Gateway = must(json.Marshal([]string{c.token}))
	o.Customer.Labels, o.Customer.Tags = map[string]string{c.token: c.token}, []string{c.token}
	o.Items = slices.Clone(o.Items)
	for i := range o.Items {
		o.Items[i].SKU = c.token
	}
	return o
}

func (m *serviceModel) post(order workload.Large) (request, []byte) {
	m.posted.Add(1)
	body := must(json.Marshal(order))
	return request{line: "POST /orders", headers: []string{"Content-Type: application/json"}, body: body}, body
}

func (m *serviceModel) invalid(c *client) request {
	order := m.order(c)
	order.Items[rand.N(len(order.Items))].Quantity = 0
	r, _ := m.post(order)
	return r
}

// postAndReadBack shows that a stored order shares nothing with buffers that later requests have used.
func (m *serviceModel) postAndReadBack(c *client) error {
	before, first := m.posted.Load(), c.token
	r, stored := c.upload(c)
	if err := c.expect(r, http.StatusCreated, stored); err != nil {
		return err
	}
	c.token = newToken()
	r, due := c.upload(c)
	r.chunked = true
	if err := c.expect(r, http.StatusCreated, due); err != nil {
		return err
	}
	c.token = first
	got, err := c.send(request{line: "GET /orders/" + first}.takingAnyCoding().bytes())
	if got.status == http.StatusNotFound && m.posted.Load()-before > maxOrders/2 {
		return err // this client was held up, and the order may have made room for others
	}
	return cmp.Or(err, c.checkExact(got, http.StatusOK, stored))
}

func (m *serviceModel) postLong(c *client) error {
	order := m.order(c)
	order.ID = "long" // each replaces the last, which keeps the store small
	order.Items[0].Title = c.filler(serviceMaxBytes - 10_000)
	r, due := m.post(order)
	return c.expect(r, http.StatusCreated, due)
}

func (m *serviceModel) list(c *client) error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	page := rand.N(len(m.devices) / pageSize)
	due := workload.Devices{Devices: m.devices[page*pageSize:][:pageSize], Total: len(m.devices), RequestID: c.token}
	r := request{line: fmt.Sprint("GET /devices?page=", page+1)}.with("X-Request-Id: " + c.token)
	return c.expect(r.takingAnyCoding(), http.StatusOK, must(json.Marshal(due)))
}

func (m *serviceModel) export(c *client) error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	return c.expect(c.download(c).takingAnyCoding(), http.StatusOK, bytes.Join(m.lines, nil))
}

func (m *serviceModel) patch(c *client) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := rand.N(len(m.devices))
	device := &m.devices[i]
	// The patch removes each attribute that there is, and may add one.
	device.Name = c.token
	attributes := map[string]any{}
	for name := range device.Attributes {
		attributes[name] = nil
	}
	device.Attributes = pick(map[string]any{}, map[string]any{c.token: []any{c.token, 1.5}})
	maps.Copy(attributes, device.Attributes)
	body := must(json.Marshal(map[string]any{"name": device.Name, "attributes": attributes}))
	got, err := c.send(request{line: "PATCH /devices/" + device.ID, body: body}.with("Content-Type: application/merge-patch+json").bytes())

	var answer workload.Device // only the service knows the time of the change
	if json.Unmarshal(got.body, &answer) == nil {
		if at, err := time.Parse(time.RFC3339, answer.LastUpdated); err == nil {
			device.LastUpdated = at.Format(time.RFC3339)
		}
	}
	m.lines[i] = jsonLine(device)
	return cmp.Or(err, c.checkExact(got, http.StatusOK, must(json.Marshal(device))))
}
