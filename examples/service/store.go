package main

import (
	"errors"
	"sync"
)

const (
	pageSize  = 50
	maxOrders = 1000
)

var errNotFound = errors.New("not found")

// A store holds a fixed set of devices and the latest maxOrders orders. A stored order or map of
// attributes is replaced and never changed, so callers may read one after the lock is released.
type store struct {
	mu          sync.RWMutex
	devices     []Device
	deviceIndex map[string]int
	orders      map[string]*Order
	orderIDs    []string // oldest first
}

func newStore(devices []Device) *store {
	s := &store{devices: devices, deviceIndex: map[string]int{}, orders: map[string]*Order{}}
	for i, device := range devices {
		s.deviceIndex[device.ID] = i
	}
	return s
}

// page returns the devices of a page, counted from 1, and how many there are on all pages.
func (s *store) page(number int) (devices []Device, total int) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	total = len(s.devices)
	start := min(min(number-1, total)*pageSize, total) // the inner min prevents overflow
	return append([]Device{}, s.devices[start:min(start+pageSize, total)]...), total
}

// updateDevice calls change with a copy of a device, and keeps the copy unless change fails.
func (s *store) updateDevice(id string, change func(*Device) error) (Device, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, ok := s.deviceIndex[id]
	if !ok {
		return Device{}, errNotFound
	}
	device := s.devices[i]
	if err := change(&device); err != nil {
		return Device{}, err
	}
	s.devices[i] = device
	return device, nil
}

// putOrder adds an order, or replaces the one with its ID.
func (s *store) putOrder(order *Order) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.orders[order.ID]; !ok {
		s.orderIDs = append(s.orderIDs, order.ID)
	}
	s.orders[order.ID] = order
	if len(s.orderIDs) > maxOrders {
		delete(s.orders, s.orderIDs[0])
		s.orderIDs = s.orderIDs[1:]
	}
}

func (s *store) order(id string) (*Order, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	order, ok := s.orders[id]
	if !ok {
		return nil, errNotFound
	}
	return order, nil
}
