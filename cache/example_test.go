package cache_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
)

func ExampleParsed() {
	type Claims struct {
		Subject string   `json:"sub"`
		Scopes  []string `json:"scopes"`
	}
	parsed := cache.NewParsed[Claims](json.Config{}, cache.Options{MaxBytes: 16 << 20, TTL: time.Hour})

	for range 3 {
		claims, err := parsed.Get([]byte(`{"sub":"u1","scopes":["read"]}`))
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(claims.Subject, claims.Scopes)
	}
	fmt.Println(parsed.Stats().Hits, "hits")
	// Output:
	// u1 [read]
	// u1 [read]
	// u1 [read]
	// 2 hits
}

func ExampleEncoded() {
	prices := map[string]int{"tea": 3}
	encoded := cache.NewEncoded[string](cache.Options{TTL: time.Minute})
	send := func() {
		entry, err := encoded.Get(context.Background(), "prices", json.Config{}, func(context.Context) (any, error) {
			return prices, nil
		})
		if err == nil {
			_, err = entry.WriteTo(os.Stdout)
		}
		fmt.Println("", err)
	}

	send()
	prices["tea"] = 4
	send()
	encoded.Invalidate("prices")
	send()
	// Output:
	// {"tea":3} <nil>
	// {"tea":3} <nil>
	// {"tea":4} <nil>
}

func ExampleEncoded_Fragment() {
	encoded := cache.NewEncoded[string](cache.Options{})
	menu, err := encoded.Fragment(context.Background(), "menu", json.Config{}, func(context.Context) (any, error) {
		return []string{"tea", "toast"}, nil
	})
	if err != nil {
		log.Fatal(err)
	}

	page, err := json.Marshal(struct {
		Table int           `json:"table"`
		Menu  json.Fragment `json:"menu"`
	}{7, menu})
	fmt.Println(string(page), err)
	// Output: {"table":7,"menu":["tea","toast"]} <nil>
}
