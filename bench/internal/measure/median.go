package measure

import "slices"

// Median returns the middle one of values, or the higher of the middle two.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
