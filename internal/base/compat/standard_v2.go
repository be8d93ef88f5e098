//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
)

// This file is the part of standard.go that needs Go 1.27, and is swapped with it.

func defaultOptionsV1() jsonv2.Options { return json.DefaultOptionsV1() }

func newNumber(text []byte) any { return json.Number(text) }
