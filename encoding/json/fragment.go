package json

import (
	"cmp"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// A Fragment is JSON that has been checked once, and is then copied into any message as it is,
// where a [RawMessage] is checked every time. It never changes. The zero Fragment is null.
type Fragment struct{ text schema.Fragment }

// NewFragment returns a Fragment with a compact copy of data, which must be one JSON value.
func NewFragment(data []byte) (Fragment, error) {
	text, ok := jsonscan.NewFragment(data)
	if !ok {
		return Fragment{}, jsonscan.Confirmed(exported(jsondec.Check(data, jsondec.Options{})))
	}
	return Fragment{text}, nil
}

// String returns the JSON.
func (f Fragment) String() string { return cmp.Or(f.text.Raw, "null") }

// MarshalJSON is for other JSON libraries. brisk doesn't call it.
func (f Fragment) MarshalJSON() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalJSON replaces f with a Fragment of data.
func (f *Fragment) UnmarshalJSON(data []byte) error {
	next, err := NewFragment(data)
	if err == nil {
		*f = next
	}
	return err
}
