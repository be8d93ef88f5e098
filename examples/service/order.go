package main

import (
	"encoding/json"
	"time"
)

// An Order is a purchase of devices.
type Order struct {
	ID        string          `json:"id" binding:"required,max=64"`
	Number    int64           `json:"number" binding:"gte=0"`
	Status    string          `json:"status" binding:"oneof=open paid shipped"`
	Currency  string          `json:"currency" binding:"iso4217"`
	Subtotal  float64         `json:"subtotal" binding:"gte=0"`
	Tax       float64         `json:"tax" binding:"gte=0"`
	Discount  *float64        `json:"discount,omitempty" binding:"omitempty,gte=0"`
	Paid      bool            `json:"paid"`
	Note      string          `json:"note,omitempty" binding:"max=2000"`
	Created   time.Time       `json:"created_at" binding:"required,zone"`
	Shipped   *time.Time      `json:"shipped_at" binding:"omitempty,zone"`
	Customer  Customer        `json:"customer"`
	Billing   Address         `json:"billing"`
	Shipping  *Address        `json:"shipping,omitempty"`
	Items     []Item          `json:"items" binding:"min=1,max=500,dive"`
	Signature []byte          `json:"signature" binding:"required,max=512"`
	Gateway   json.RawMessage `json:"gateway" binding:"max=4096"` // the payment provider's own record
}

// A Customer is who placed an order.
type Customer struct {
	ID       string            `json:"id" binding:"required,max=64"`
	Name     string            `json:"name" binding:"required,max=200"`
	Email    string            `json:"email" binding:"required,email"`
	Age      int               `json:"age" binding:"gte=18,lte=150"`
	Active   bool              `json:"active"`
	Balance  float64           `json:"balance"`
	Currency string            `json:"currency" binding:"iso4217"`
	Country  string            `json:"country" binding:"iso3166_1_alpha2"`
	Bio      string            `json:"bio" binding:"max=2000"`
	Created  time.Time         `json:"created_at" binding:"zone"`
	Labels   map[string]string `json:"labels" binding:"max=32"`
	Tags     []string          `json:"tags" binding:"max=32"`
}

// An Address is where a bill or a parcel goes.
type Address struct {
	Street  string `json:"street" binding:"required"`
	City    string `json:"city" binding:"required"`
	Zip     string `json:"zip" binding:"required,max=16"`
	Country string `json:"country" binding:"iso3166_1_alpha2"`
}

// An Item is one line of an order.
type Item struct {
	SKU      string  `json:"sku" binding:"required,max=32"`
	Title    string  `json:"title" binding:"required"`
	Quantity int     `json:"quantity" binding:"min=1,max=1000"`
	Price    float64 `json:"price" binding:"gte=0"`
}
