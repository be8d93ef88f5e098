//go:build !go1.28 && !reflectmaps

package mem

// punMaps says that maps may be punned. The language doesn't promise that it works, so it is done
// only on the Go releases that brisk has been tested with.
const punMaps = true
