// The second tag is for testing. It also keeps the constraint from raising this file's language
// version, so that -tags go1.28 builds on an older toolchain.

//go:build go1.28 || reflectmaps

package mem

// punMaps is false on a Go release newer than the tested ones, so maps go through reflection.
const punMaps = false
