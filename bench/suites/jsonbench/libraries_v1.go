//go:build !(go1.27 && goexperiment.jsonv2)

package jsonbench

// toolchainPeers is empty, as this toolchain has no json/v2.
var toolchainPeers []library
