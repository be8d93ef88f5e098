package checks

import (
	"errors"
	"fmt"
	"strconv"
)

type (
	price  float64
	label  string
	level  int
	weight int
)

func (p price) MarshalJSON() ([]byte, error) {
	return []byte(fmt.Sprintf("%.2f", float64(p))), nil // want formatmarshal format tag
}

func (l label) AppendBriskJSON(dst []byte) ([]byte, error) {
	return strconv.AppendQuote(dst, string(l)), nil // want formatmarshal not JSON's
}

func (l label) MarshalJSON() ([]byte, error) {
	return []byte(strconv.Quote(string(l))), nil // want formatmarshal json.AppendString
}

func (l level) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "L%d", int(l)), nil // want formatmarshal strconv
}

func (l level) String() string { return fmt.Sprintf("L%d", int(l)) }

func (w weight) MarshalJSON() ([]byte, error) {
	if w < 0 {
		reason := fmt.Sprintf("%d is negative", int(w))
		return nil, errors.New(reason)
	}
	return strconv.AppendInt(nil, int64(w), 10), nil
}
