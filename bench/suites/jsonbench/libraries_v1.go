//go:build !(go1.27 && goexperiment.jsonv2)

package jsonbench

import "github.com/brisk-go/brisk/bench/internal/measure"

// toolchainPeers is empty, as this toolchain has no json/v2.
var toolchainPeers []library

func toolchainSuites() []measure.Suite { return nil }
