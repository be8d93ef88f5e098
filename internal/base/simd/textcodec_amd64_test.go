//go:build !purego && !go1.28

package simd

import "testing"

func TestTextKernelsWithoutVBMI(t *testing.T) {
	if !hasVBMI {
		t.Skip("the other tests have run without it")
	}
	hasVBMI = false
	defer func() { hasVBMI = true }()
	t.Run("Alphabet", TestAlphabet)
	t.Run("Fit", TestCommonAlphabetsFitTheKernels)
	t.Run("StripNewlines", TestStripNewlines)
}
