// Package goroot makes the GOROOT that brisk go builds with: a mirror of a toolchain's, in which
// encoding/json runs on brisk's engine. docs/design.md says why it is done this way.
package goroot
