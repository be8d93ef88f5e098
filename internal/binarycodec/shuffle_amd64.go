//go:build !purego && !go1.28

package binarycodec

import "unsafe"

const hasShuffle = true

// runShuffles runs s and those after it. Program.runMoves is its twin.
//
//go:noescape
func runShuffles(s *shuffle, dst, src unsafe.Pointer)
