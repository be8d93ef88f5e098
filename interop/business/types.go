// Package business tests that decimals, UUIDs and enums reach Python in a form that it can read,
// and that those which the release 3ce25ba stored are still read.
package business

import (
	"fmt"
	"net/netip"
	"slices"

	"github.com/cockroachdb/apd/v3"
	"github.com/google/uuid"
	"github.com/shopspring/decimal"
)

// A Status is an enum with text methods.
type Status int32

// The statuses.
const (
	StatusOpen Status = iota + 1
	StatusPaid
)

var statusNames = []string{"", "open", "paid"}

// MarshalText implements encoding.TextMarshaler.
func (s Status) MarshalText() ([]byte, error) { return []byte(statusNames[s]), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (s *Status) UnmarshalText(text []byte) error {
	if *s = Status(slices.Index(statusNames, string(text))); *s < StatusOpen {
		return fmt.Errorf("no status is named %q", text)
	}
	return nil
}

// An Order has a field of each sort.
type Order struct {
	ID       uuid.UUID                  `json:"id" proto:"1"`
	Customer uuid.UUID                  `json:"customer" proto:"2,text"`
	Parent   uuid.NullUUID              `json:"parent" proto:"3"`
	Status   Status                     `json:"status" proto:"4"`
	Price    decimal.Decimal            `json:"price" proto:"5"`
	Fee      decimal.Decimal            `json:"fee" proto:"6"`
	Tip      decimal.NullDecimal        `json:"tip" proto:"7"`
	Taxes    map[string]decimal.Decimal `json:"taxes" proto:"8"`
	Rate     *apd.Decimal               `json:"rate" proto:"9"`
	From     netip.Addr                 `json:"from" proto:"10"`
}

// A Receipt has the fields that Protobuf has always had a form for.
type Receipt struct {
	ID      uuid.UUID            `proto:"1"`
	Items   []uuid.UUID          `proto:"2"`
	Status  Status               `proto:"3"`
	History []Status             `proto:"4"`
	Owners  map[Status]uuid.UUID `proto:"5"`
}
