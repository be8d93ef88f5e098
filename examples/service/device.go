package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/shopspring/decimal"
)

// A Device is a light, a sensor or a switch.
type Device struct {
	ID          string         `json:"id" proto:"1" binding:"required"`
	Name        string         `json:"name" proto:"2" binding:"required,max=200"`
	Type        string         `json:"type" proto:"3" binding:"oneof=light sensor switch"`
	State       string         `json:"state" proto:"4" binding:"oneof=on off"`
	Attributes  map[string]any `json:"attributes" proto:"5" binding:"max=32"`
	LastUpdated string         `json:"last_updated" proto:"6"`
	// Price is its text, such as "19.99", in every format.
	Price *decimal.Decimal `json:"price,omitempty" proto:"7" binding:"omitempty,price"`
}

// A DeviceList is one page of devices.
type DeviceList struct {
	Devices   []Device `json:"devices" proto:"1"`
	Total     int      `json:"total" proto:"2"` // on all pages
	RequestID string   `json:"request_id" proto:"3"`
}

func (p *DevicePatch) applyTo(d *Device, now time.Time) {
	p.Name.Patch(&d.Name)
	p.State.Patch(&d.State)
	p.Attributes.Patch(&d.Attributes)
	d.LastUpdated = now.UTC().Format(time.RFC3339)
}

// initialDevices returns the devices of an export, or samples if path is empty. It always uses
// encoding/json, so that a comparison of libraries starts from the same heap.
func initialDevices(path string) (devices []Device, err error) {
	if path == "" {
		return sampleDevices(200), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); ; {
		var device Device
		err := decoder.Decode(&device)
		if err == io.EOF {
			return devices, nil
		}
		if err == nil {
			err = validate(&device)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: device %d: %w", path, len(devices)+1, err)
		}
		devices = append(devices, device)
	}
}

func sampleDevices(n int) []Device {
	rooms := []string{"kitchen", "hallway", "office", "porch", "café"}
	types := []string{"light", "sensor", "switch"}
	devices := make([]Device, n)
	for i := range devices {
		room, kind := rooms[i%len(rooms)], types[i%len(types)]
		devices[i] = Device{
			ID: fmt.Sprint("d", i+1), Name: room + " " + kind, Type: kind, State: "off",
			Attributes:  map[string]any{"brightness": i % 256, "room": room, "reachable": i%9 > 0},
			LastUpdated: "2026-01-01T00:00:00Z",
			Price:       new(decimal.New(1999+500*int64(i%len(types)), -2)),
		}
	}
	return devices
}
