//go:build !purego && !go1.28

package simd

import (
	"slices"

	"golang.org/x/sys/cpu"
)

// An instructionSet is an extension of amd64 that some assembly in this module uses.
type instructionSet struct {
	name    string
	present bool
}

// What each tier needs beyond the one before. A test holds that no assembly uses anything else.
var (
	avx2Sets = []instructionSet{
		{"AVX", cpu.X86.HasAVX},
		{"AVX2", cpu.X86.HasAVX2},
		{"BMI1", cpu.X86.HasBMI1},
		{"BMI2", cpu.X86.HasBMI2},
		{"FMA", cpu.X86.HasFMA},
		{"LZCNT", hasLZCNT()},
		{"PCLMULQDQ", cpu.X86.HasPCLMULQDQ},
		{"POPCNT", cpu.X86.HasPOPCNT},
	}
	avx512Sets = []instructionSet{
		{"AVX512F", cpu.X86.HasAVX512F},
		{"AVX512BW", cpu.X86.HasAVX512BW},
		{"AVX512VL", cpu.X86.HasAVX512VL},
	}
	// Only the text codecs use these, and they fall back on AVX2.
	vbmiSets = []instructionSet{
		{"AVX512VBMI", cpu.X86.HasAVX512VBMI},
		{"AVX512VBMI2", cpu.X86.HasAVX512VBMI2},
	}
)

// hasVBMI says whether the AVX-512 tier has the permutes and the compression of bytes.
var hasVBMI = allPresent(vbmiSets)

func detect() tier {
	switch {
	case !allPresent(avx2Sets):
		return portable
	case !allPresent(avx512Sets):
		return avx2
	}
	return avx512
}

func allPresent(sets []instructionSet) bool {
	return !slices.ContainsFunc(sets, func(s instructionSet) bool { return !s.present })
}

// hasLZCNT asks the processor, as package cpu has no flag for it. One that lacks
// the instruction doesn't fault on it, but runs BSR and so gives another number.
func hasLZCNT() bool
