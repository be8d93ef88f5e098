//go:build !purego && !go1.28

package jsonscan

// scanVector is the common paths of scan, from the state atValue. It judges nothing: on an
// error, an escape, an exponent or after some KiB it returns its place, for scan to take a step.
//
//go:noescape
func scanVector(t *Text, i, outer, depth int) (at, nowDepth int, s state)

// seekVector passes members from the one at i on, as long as they are simple and their names are
// not the first length bytes of name. It stops before a member's name (atKey), before its value
// (atValue), or before the value of the member that is wanted (atColon). White space may come first.
//
//go:noescape
func seekVector(data []byte, i int, name *[32]byte, length int) (at int, s state)
