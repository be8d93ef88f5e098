//go:build !go1.28 && !reflectmaps

package mem

// PunMaps reports whether a map may be treated as one of another type whose keys hash alike and
// whose elements have the same layout. The language doesn't promise that, so it is done only on
// the Go releases that brisk has been tested with.
const PunMaps = true
