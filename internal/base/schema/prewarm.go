package schema

import (
	"errors"
	"fmt"
)

// Prewarm is the Prewarm of the package named format: it joins what prepare reports for each of values.
func Prewarm(format string, values []any, prepare func(v any) []error) error {
	var errs []error
	for i, v := range values {
		if v == nil {
			errs = append(errs, fmt.Errorf("%s: argument %d of Prewarm is nil, and so has no type", format, i+1))
		} else {
			errs = append(errs, prepare(v)...)
		}
	}
	return errors.Join(errs...)
}
