//go:build !amd64 || purego || go1.28

package binarycodec

import "unsafe"

const hasShuffle = false

func runShuffles(*shuffle, unsafe.Pointer, unsafe.Pointer) {}
