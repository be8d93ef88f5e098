package main

import (
	"errors"
	"slices"
	"sync"
)

const (
	pageSize  = 50
	maxOrders = 1000
)

var errNotFound = errors.New("there is nothing with this ID")

// A store holds a fixed set of devices and the latest maxOrders orders. A stored page or order is
// replaced and never changed, so callers may read one after the lock is released.
type store struct {
	mu          sync.RWMutex
	pages       [][]Device
	total       int            // of devices; never changes
	deviceIndex map[string]int // counted across pages; never changes
	orders      map[string]*Order
	orderIDs    []string // oldest first
}

func newStore(devices []Device) *store {
	s := &store{total: len(devices), deviceIndex: map[string]int{}, orders: map[string]*Order{}}
	for page := range slices.Chunk(devices, pageSize) {
		s.pages = append(s.pages, slices.Clone(page))
	}
	for i, device := range devices {
		s.deviceIndex[device.ID] = i
	}
	return s
}

// page returns the devices of a page, counted from 1.
func (s *store) page(number int) []Device {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if number > len(s.pages) {
		return []Device{}
	}
	return s.pages[number-1]
}

// devices yields each device. It holds no lock meanwhile.
func (s *store) devices(yield func(*Device) bool) {
	for number := 1; (number-1)*pageSize < s.total; number++ {
		page := s.page(number)
		for i := range page {
			if !yield(&page[i]) {
				return
			}
		}
	}
}

// updateDevice calls change with a copy of a device, and keeps the copy unless change fails.
func (s *store) updateDevice(id string, change func(*Device) error) (*Device, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i, ok := s.deviceIndex[id]
	if !ok {
		return nil, errNotFound
	}
	page := slices.Clone(s.pages[i/pageSize])
	device := &page[i%pageSize]
	if err := change(device); err != nil {
		return nil, err
	}
	s.pages[i/pageSize] = page
	return device, nil
}

// putOrder adds an order. It returns the ID of the one that this has replaced or made too old, if any.
func (s *store) putOrder(order *Order) (gone string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, ok := s.orders[order.ID]; ok {
		gone = order.ID
	} else {
		s.orderIDs = append(s.orderIDs, order.ID)
	}
	s.orders[order.ID] = order
	if len(s.orderIDs) > maxOrders {
		gone, s.orderIDs = s.orderIDs[0], s.orderIDs[1:]
		delete(s.orders, gone)
	}
	return gone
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
