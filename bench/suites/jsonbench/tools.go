package jsonbench

import (
	"encoding/json"
	"strconv"

	root "github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/bench/internal/measure"
	"github.com/brisk-go/brisk/bench/workload"
	briskjson "github.com/brisk-go/brisk/encoding/json"
)

// toolSuite compares doing without one of brisk's tools, and with it.
func toolSuite(name, without, with string, rows ...measure.Row) measure.Suite {
	return measure.Suite{
		Name: name, Subject: with, Libraries: []string{without, with},
		Rows: func() ([]measure.Row, error) { return rows, nil },
	}
}

// A form is one way to hand a row's messages to brisk's Marshal.
type form[T any] struct {
	name string
	// prepare returns what is encoded for v, and a value for which encoding/json gives the same.
	prepare func(v *T) (value func() any, reference any)
}

// unchanged is the form that encodes each value as it is.
func unchanged[T any](name string) form[T] {
	return form[T]{name, func(v *T) (func() any, any) { return func() any { return v }, v }}
}

// formsRow encodes the same messages in each form. Its size is that of the last.
func formsRow[T any](name string, load func() []T, forms ...form[T]) measure.Row {
	return measure.Row{Operation: encode.name, Workload: name, Prepare: func() (job measure.Job, _ error) {
		messages := load()
		for _, f := range forms {
			values, want := make([]func() any, len(messages)), make([][]byte, len(messages))
			for i := range messages {
				value, reference := f.prepare(&messages[i])
				values[i], want[i] = value, mustMarshal(reference)
			}
			job.Messages, job.Size = len(want), meanSize(want)
			job.Trials = append(job.Trials, measure.Trial{
				Library: f.name,
				Run: func(i int) (any, error) {
					_, err := briskjson.Marshal(values[i]())
					return nil, err
				},
				Agrees: func(i int) bool {
					got, err := briskjson.Marshal(values[i]())
					return err == nil && sameValue(got, want[i])
				},
			})
		}
		return job, nil
	}}
}

type fixedCandle struct {
	Start int64   `json:"t"`
	Open  float64 `json:"o" brisk:"precision=2"`
	High  float64 `json:"h" brisk:"precision=2"`
	Low   float64 `json:"l" brisk:"precision=2"`
	Close float64 `json:"c" brisk:"precision=2"`
}

func precisionSuite() measure.Suite {
	round := func(f float64) float64 { return must(strconv.ParseFloat(strconv.FormatFloat(f, 'f', 2, 64), 64)) }
	plain := unchanged[[]workload.Candle]("brisk")
	tagged := form[[]workload.Candle]{"brisk-tag", func(candles *[]workload.Candle) (func() any, any) {
		var fixed, rounded []fixedCandle
		for _, c := range *candles {
			fixed = append(fixed, fixedCandle(c))
			rounded = append(rounded, fixedCandle{c.Start, round(c.Open), round(c.High), round(c.Low), round(c.Close)})
		}
		return func() any { return &fixed }, rounded
	}}
	return toolSuite("precision", plain.name, tagged.name,
		formsRow("cents", workload.Prices, plain, tagged),
		formsRow("all-digits", workload.Averages, plain, tagged),
	)
}

func fragmentSuite() measure.Suite {
	return toolSuite("fragment", "brisk-raw", "brisk-frag",
		fragmentRow("medium", workload.Mediums),
		fragmentRow("large", workload.Larges),
		fragmentRow("devices", workload.DeviceLists),
	)
}

// A response has a part that was encoded earlier.
type response[Body any] struct {
	Status string `json:"status"`
	Age    int    `json:"age"`
	Body   Body   `json:"body"`
}

func fragmentRow[T any](name string, load func() []T) measure.Row {
	return formsRow(name, load,
		cached[T]("brisk-raw", func(data []byte) (json.RawMessage, error) { return data, nil }),
		cached[T]("brisk-frag", briskjson.NewFragment),
	)
}

func cached[T, Body any](name string, keep func([]byte) (Body, error)) form[T] {
	return form[T]{name, func(v *T) (func() any, any) {
		r := &response[Body]{"ok", 42, must(keep(mustMarshal(v)))}
		return func() any { return r }, response[*T]{r.Status, r.Age, v}
	}}
}

func maskSuite() measure.Suite {
	type person struct {
		ID    string `json:"id"`
		Name  string `json:"name"`
		Email string `json:"email"`
	}
	type order struct {
		ID       string `json:"id"`
		Status   string `json:"status"`
		Customer person `json:"customer"`
		Items    []struct {
			SKU string `json:"sku"`
		} `json:"items"`
	}
	type states struct {
		Devices []struct {
			ID    string `json:"id"`
			State string `json:"state"`
		} `json:"devices"`
	}
	return toolSuite("mask", "brisk", "brisk-mask",
		maskRow[person]("medium", workload.Mediums, "id,name,email"),
		maskRow[order]("large", workload.Larges, "id,status,customer.id,customer.name,customer.email,items.sku"),
		maskRow[states]("devices", workload.DeviceLists, "devices.id,devices.state"),
		maskRow[workload.Medium]("medium-whole", workload.Mediums,
			"id,name,email,age,active,balance,currency,country,bio,created_at,labels,tags"),
	)
}

// maskRow calls NewMask for each message, as a server does. Part has the fields that are selected.
func maskRow[Part, T any](name string, load func() []T, fields string) measure.Row {
	return formsRow(name, load, unchanged[T]("brisk"), form[T]{"brisk-mask", func(v *T) (func() any, any) {
		part := new(Part)
		return func() any { return must(root.NewMask[T](fields)).Apply(v) }, must(part, json.Unmarshal(mustMarshal(v), part))
	}})
}

func mustMarshal(v any) []byte { return must(json.Marshal(v)) }

// must is for steps that fail only if a benchmark's own data is wrong.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
