//go:build !amd64 || purego

package simd

import "unsafe"

type alphabetTables struct{}

func (*alphabetTables) fill(*Alphabet) {}

func encodeVector(_ *Alphabet, _, _ []byte) int          { return 0 }
func decodeVector(*Alphabet, unsafe.Pointer, []byte) int { return 0 }
func stripVector(_, _ []byte) (written, read int)        { return 0, 0 }
func encodeASCII85Vector(_, _ []byte) (groups int)       { return 0 }
func decodeASCII85Vector(_, _ []byte) (groups int)       { return 0 }
