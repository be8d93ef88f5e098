//go:build !stock

package main

import "github.com/brisk-go/brisk"

// A DevicePatch changes a device. A field that is absent stays as it is, and null clears one.
type DevicePatch struct {
	Name       brisk.Optional[string]         `json:"name"`
	State      brisk.Optional[string]         `json:"state"`
	Attributes brisk.Optional[map[string]any] `json:"attributes"`
}
