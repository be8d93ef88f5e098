package guide

import (
	"context"
	"io"
	"math"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/pattern"
)

// payloads has the patterns that lie in the messages, and not in the code.
func payloads() []comparison {
	return []comparison{repeatedParse(), repeatedEncode(), zeroFields(), floatDigits(), unreadFields(), textFormat()}
}

func repeatedParse() comparison {
	users := texts(workload.Mediums())
	parsed := cache.NewParsed[*workload.Medium](json.Config{}, cache.Options{})
	return inJSON(pattern.RepeatedParse, func(l library, _ io.Writer, i int) (any, error) {
		user := new(workload.Medium)
		return user, l.unmarshal(users[i], user)
	}, func(_ io.Writer, i int) (any, error) { return parsed.Get(users[i]) })
}

func repeatedEncode() comparison {
	lists, encoded := workload.DeviceLists(), cache.NewEncoded[int](cache.Options{})
	return inJSON(pattern.RepeatedEncode, func(l library, w io.Writer, i int) (any, error) {
		return send(w)(l.marshal(&lists[i]))
	}, func(w io.Writer, i int) (any, error) {
		entry, err := encoded.Get(context.Background(), i, json.Config{}, func(context.Context) (any, error) { return &lists[i], nil })
		if err == nil {
			_, err = entry.WriteTo(w)
		}
		return nil, err
	})
}

// roundTrip counts the receiver's work too, since a smaller message saves most there.
func roundTrip[T any](marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, v any) (any, error) {
	data, err := marshal(v)
	if err != nil {
		return nil, err
	}
	received := new(T)
	return received, unmarshal(data, received)
}

func zeroFields() comparison {
	type full struct {
		SKU                        string
		Price                      float64
		Coupon, GiftNote, Warranty string
		Discount, Deposit          float64
		Backordered, Returned      bool
	}
	type sparse struct {
		SKU                        string
		Price                      float64
		Coupon, GiftNote, Warranty string  `json:",omitempty"`
		Discount, Deposit          float64 `json:",omitempty"`
		Backordered, Returned      bool    `json:",omitempty"`
	}
	before := each(workload.Larges(), func(order workload.Large) []full {
		return each(order.Items, func(item workload.Item) full {
			return full{SKU: item.SKU, Price: item.Price, Returned: item.Quantity == 1}
		})
	})
	after := each(before, func(items []full) []sparse { return each(items, func(item full) sparse { return sparse(item) }) })
	return inJSON(pattern.ZeroFields, func(l library, _ io.Writer, i int) (any, error) {
		return roundTrip[[]full](l.marshal, l.unmarshal, &before[i])
	}, func(_ io.Writer, i int) (any, error) {
		return roundTrip[[]full](json.Marshal, json.Unmarshal, &after[i])
	})
}

func floatDigits() comparison {
	type exact struct{ Prices []float64 }
	type rounded struct {
		Prices []float64 `brisk:"precision=2"`
	}
	lists := each(workload.Averages(), func(candles []workload.Candle) (list exact) {
		for _, c := range candles {
			list.Prices = append(list.Prices, c.Open, c.High, c.Low, c.Close)
		}
		return list
	})
	c := inJSON(pattern.FloatDigits, func(l library, w io.Writer, i int) (any, error) {
		return send(w)(l.marshal(&lists[i]))
	}, func(w io.Writer, i int) (any, error) { return send(w)(json.Marshal((*rounded)(&lists[i]))) })
	c.meaning = func(output []byte) []byte {
		return must(json.Marshal(each(decoded[exact](output).Prices, func(price float64) float64 { return math.Round(100 * price) })))
	}
	return c
}

func unreadFields() comparison {
	type read struct {
		ID, Status string
		Customer   struct{ Name string }
	}
	orders := workload.Larges()
	return keeping[read](inJSON(pattern.UnreadFields, func(l library, w io.Writer, i int) (any, error) {
		return send(w)(l.marshal(&orders[i]))
	}, func(w io.Writer, i int) (any, error) {
		mask, err := brisk.NewMask[workload.Large]("id,status,customer.name")
		if err != nil {
			return nil, err
		}
		return send(w)(json.Marshal(mask.Apply(&orders[i])))
	}))
}

func textFormat() comparison {
	orders := workload.Larges()
	return inJSON(pattern.TextFormat, func(l library, _ io.Writer, i int) (any, error) {
		return roundTrip[workload.Large](l.marshal, l.unmarshal, &orders[i])
	}, func(_ io.Writer, i int) (any, error) {
		return roundTrip[workload.Large](protobuf.Marshal, protobuf.Unmarshal, &orders[i])
	})
}
