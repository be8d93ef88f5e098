// Package sdk is a dependency that calls encoding/json.
package sdk

import (
	"encoding/json"
	"runtime/debug"
	"strings"
)

type witness struct{}

func (witness) MarshalText() ([]byte, error) {
	if strings.Contains(string(debug.Stack()), "encoding/json/internal/brisk/") {
		return []byte("engine"), nil
	}
	return []byte("standard"), nil
}

// Server says what has served a call that is made while the package initialises.
var Server, _ = json.Marshal(witness{})
