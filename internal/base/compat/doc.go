// Package compat is how the engines reach encoding/json, and holds what differs between the
// toolchains that brisk follows.
//
// Go 1.27 runs encoding/json on top of encoding/json/v2, with other results in
// many corners. The engines test the constant [V2], so both behaviours always compile;
// what needs a Go 1.27 package is here, in a pair of files.
package compat
