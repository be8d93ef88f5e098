package business

import (
	"net/netip"

	"github.com/cockroachdb/apd/v3"
	"github.com/google/uuid"
	"github.com/shopspring/decimal"
)

var (
	orderID = uuid.MustParse("0192e5a1-7c3b-7def-8a41-5b6c7d8e9f00")
	// The bytes of this one are text, as a reader that guessed would see.
	customerID = uuid.UUID([]byte("0123456789abcdef"))
)

// orders has one with each nullable field null, and one with each set.
func orders() []Order {
	first := Order{
		ID: orderID, Customer: customerID, Status: StatusPaid, Price: decimal.RequireFromString("12345678901234567890.05"),
		Taxes: map[string]decimal.Decimal{"vat": decimal.RequireFromString("-0.19")}, Rate: apd.New(10825, -4),
		From: netip.MustParseAddr("49.46.50.51"),
	}
	second := first
	second.Parent, second.Tip = uuid.NullUUID{UUID: customerID, Valid: true}, decimal.NewNullDecimal(decimal.New(25, -1))
	second.Fee = decimal.RequireFromString("1.50")
	return []Order{first, second}
}

func receipt() Receipt {
	return Receipt{orderID, []uuid.UUID{customerID, {}}, StatusPaid, []Status{StatusOpen, StatusPaid}, map[Status]uuid.UUID{StatusOpen: orderID}}
}
