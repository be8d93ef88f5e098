//go:build !purego

package jsonscan

// scanVector is the common paths of scan, from the state atValue. It judges nothing: on an
// error, an escape, an exponent or after some KiB it returns its place, for scan to take a step.
//
//go:noescape
func scanVector(t *Text, i, outer, depth int) (at, nowDepth int, s state)
