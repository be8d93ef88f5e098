package schema

import "reflect"

// A Method is one way in which a type may write or read itself. A format lists its own, the
// preferred ones first, and K is what it calls them.
type Method[K any] struct {
	As K
	// Set is an interface type. If it is nil, as one that the toolchain lacks is, no type has the method.
	Set reflect.Type
	// Unpromoted, if set, finds the method, which then doesn't count if an embedded field provides it.
	Unpromoted MethodFinder
}

// A Receiver says what a format can call a value's methods on.
type Receiver uint8

const (
	// OnValue is for a value that has no address, such as a map's key.
	OnValue Receiver = 1 << iota
	// OnAddress is for one that has. Through its address, a pointer or an interface has no methods.
	OnAddress
)

// ReceiverOf returns what a value that is being written offers.
func ReceiverOf(addressable bool) Receiver {
	if addressable {
		return OnValue | OnAddress
	}
	return OnValue
}

// ChooseMethod returns the first of methods that can be called on a t.
func ChooseMethod[K any](t reflect.Type, on Receiver, methods ...Method[K]) (chosen K, ok bool) {
	for _, m := range methods {
		if has, settled := byRegistration(t, m.Set); has {
			return m.As, true
		} else if settled {
			continue
		}
		offered := m.Set != nil && (on&OnValue != 0 && t.Implements(m.Set) || on&OnAddress != 0 && Has(t, m.Set))
		if offered && (m.Unpromoted == nil || Declares(t, m.Unpromoted)) {
			return m.As, true
		}
	}
	return chosen, false
}

// Offers reports whether a method of any of the interface types in sets can be called on a t.
func Offers(t reflect.Type, on Receiver, sets ...reflect.Type) bool {
	for _, set := range sets {
		if _, ok := ChooseMethod(t, on, Method[struct{}]{Set: set}); ok {
			return true
		}
	}
	return false
}
