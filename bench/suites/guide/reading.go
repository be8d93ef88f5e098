package guide

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/brisk-go/brisk/bench/workload"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/pattern"
	"github.com/brisk-go/brisk/web"
)

// reading has the patterns of code that decodes JSON.
func reading() []comparison {
	orders := texts(workload.Larges())
	decodeWith := func(l library) way {
		return func(_ io.Writer, i int) (any, error) {
			order := new(workload.Large)
			return order, l.unmarshal(orders[i], order)
		}
	}
	reflection := comparison{pattern: pattern.Reflection, before: decodeWith(standard), dropIn: decodeWith(dropIn), after: decodeWith(dropIn)}
	return []comparison{reflection, unboundedBody(), dynamicDecode(orders), reencode(orders), regrowth()}
}

// unboundedBody times the cost of one client that sends 8 MiB where 1 MiB is plenty.
func unboundedBody() comparison {
	body := []byte(`{"bio":"` + strings.Repeat("x", 8<<20) + `"}`)
	request := func() *http.Request {
		r := httptest.NewRequest(http.MethodPost, "/", io.MultiReader(bytes.NewReader(body))) // of no stated length
		r.Header.Set("Content-Type", "application/json")
		return r
	}
	limits := web.Config{}.Limits()
	limits.MaxBytes = 1 << 20
	config := web.Config{}.WithLimits(limits)
	c := inJSON(pattern.UnboundedBody, func(l library, _ io.Writer, _ int) (any, error) {
		var user workload.Medium
		data, err := io.ReadAll(request().Body)
		if err == nil {
			err = l.unmarshal(data, &user)
		}
		return len(user.Bio) > 1000, err
	}, func(io.Writer, int) (any, error) {
		_, err := web.Decode[workload.Medium](request(), config)
		problem, ok := errors.AsType[*web.Problem](err)
		return ok && problem.Status == http.StatusRequestEntityTooLarge, nil
	})
	c.single = true
	return c
}

func dynamicDecode(orders [][]byte) comparison {
	type summary struct {
		Status   string  `json:"status"`
		Subtotal float64 `json:"subtotal"`
	}
	return inJSON(pattern.DynamicDecode, func(l library, _ io.Writer, i int) (any, error) {
		var order map[string]any
		err := l.unmarshal(orders[i], &order)
		status, _ := order["status"].(string)
		subtotal, _ := order["subtotal"].(float64)
		return &summary{status, subtotal}, err
	}, func(_ io.Writer, i int) (any, error) {
		order := new(summary)
		return order, json.Unmarshal(orders[i], order)
	})
}

func reencode(orders [][]byte) comparison {
	return inJSON(pattern.Reencode, func(l library, _ io.Writer, i int) (any, error) {
		var envelope struct{ Customer any }
		if err := l.unmarshal(orders[i], &envelope); err != nil {
			return nil, err
		}
		again, err := l.marshal(envelope.Customer)
		if err != nil {
			return nil, err
		}
		customer := new(workload.Medium)
		return customer, l.unmarshal(again, customer)
	}, func(_ io.Writer, i int) (any, error) {
		var envelope struct{ Customer json.RawMessage }
		if err := json.Unmarshal(orders[i], &envelope); err != nil {
			return nil, err
		}
		customer := new(workload.Medium)
		return customer, json.Unmarshal(envelope.Customer, customer)
	})
}

func regrowth() comparison {
	users := workload.Mediums()
	build := func(list []workload.Address) []workload.Address {
		for _, u := range users {
			list = append(list, workload.Address{Street: u.Name, Zip: u.Currency, Country: u.Country})
		}
		return list
	}
	return inJSON(pattern.Regrowth, func(l library, w io.Writer, _ int) (any, error) {
		return nil, l.encode(w, build(nil))
	}, func(w io.Writer, _ int) (any, error) {
		return nil, dropIn.encode(w, build(make([]workload.Address, 0, len(users))))
	})
}
