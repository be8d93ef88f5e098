//go:build !amd64 || purego

package binarycodec

import "unsafe"

const hasShuffle = false

func runShuffles(*shuffle, unsafe.Pointer, unsafe.Pointer) {}
