package workload

import "math/rand/v2"

// values returns the distinct values of a generated workload.
func values[T any](build func(*rand.Rand) T) []T { return manyValues(distinct, build) }

func manyValues[T any](count int, build func(*rand.Rand) T) []T {
	r := rand.New(rand.NewPCG(1, 2))
	all := make([]T, count)
	for i := range all {
		all[i] = build(r)
	}
	return all
}

// Ticks returns the values of the workload "tick".
func Ticks() []Tick { return values(tick) }

// Mediums returns the values of the workload "medium".
func Mediums() []Medium { return values(medium) }

// Larges returns the values of the workload "large".
func Larges() []Large { return values(large) }

// DeviceLists returns the values of the workload "devices".
func DeviceLists() []Devices { return values(devices) }

// A Candle is the prices of one interval.
type Candle struct {
	Start int64   `json:"t"`
	Open  float64 `json:"o"`
	High  float64 `json:"h"`
	Low   float64 `json:"l"`
	Close float64 `json:"c"`
}

// Prices returns lists of candles whose prices are whole cents, and so short in any format.
func Prices() [][]Candle { return candles(money) }

// Averages returns lists of candles whose prices are results of arithmetic, with all their digits.
func Averages() [][]Candle { return candles(func(r *rand.Rand) float64 { return 1e4 * r.Float64() }) }

func candles(price func(*rand.Rand) float64) [][]Candle {
	return values(listOf(1, 24, func(r *rand.Rand) Candle {
		return Candle{moment(r).Unix(), price(r), price(r), price(r), price(r)}
	}))
}
