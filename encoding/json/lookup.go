package json

import (
	"github.com/brisk-go/brisk/internal/json/jsondec"
	"github.com/brisk-go/brisk/internal/json/jsonscan"
)

// ErrNotFound is what the error of [Lookup] or [ReadArray] wraps if a pointer leads nowhere.
var ErrNotFound = jsonscan.ErrNotFound

// Lookup returns the value at a JSON Pointer (RFC 6901), such as "/items/0/id", without decoding
// the rest. The result is a part of data, and not a copy. If a name appears twice Lookup takes the
// last, as [Unmarshal] does for a map.
//
// It validates the value that it returns, and that names, colons and commas are in place in the objects
// on the way. In the values that it passes it only matches quotes and brackets. So success doesn't
// mean that data is valid, as it does with [Strict].
func Lookup(data []byte, pointer string) (RawMessage, error) {
	return lookup(data, pointer, jsonscan.LastMatch)
}

// Lookup is [Lookup] with c's settings. If c has a limit, or rejects duplicate keys or invalid UTF-8,
// it first validates all of data and holds it to that.
func (c Config) Lookup(data []byte, pointer string) (RawMessage, error) {
	if c.decoding.Restricts() {
		if err := jsondec.Check(data, c.decoding); err != nil {
			return nil, exported(err)
		}
	}
	if c.earlyLookup || c.decoding.Flags&jsondec.UniqueKeys != 0 {
		return lookup(data, pointer, jsonscan.FirstMatch)
	}
	return lookup(data, pointer, jsonscan.LastMatch)
}

func lookup(data []byte, pointer string, match jsonscan.Match) (RawMessage, error) {
	path, err := jsonscan.ParsePath(pointer)
	if err != nil {
		return nil, err
	}
	switch value, outcome := jsonscan.Lookup(data, path, match); outcome {
	case jsonscan.Found:
		return value, nil
	case jsonscan.Missing:
		return nil, jsonscan.NotFound(pointer)
	}
	return nil, jsonscan.Confirmed(exported(jsondec.Check(data, jsondec.Options{})))
}
