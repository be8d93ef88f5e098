//go:build !(go1.27 && goexperiment.jsonv2)

package jsontest

import "reflect"

// OnV2 reports whether encoding/json runs on encoding/json/v2.
const OnV2 = false

var toolchainTypes []reflect.Type
