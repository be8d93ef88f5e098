package simd

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func passBracketsPlainly(text []byte) int {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == text[0]:
			depth++
		case c == text[0]+2:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func TestPassBrackets(t *testing.T) {
	const alphabet = "[{]}\"\"\\\\;=Y|\x02\xdb\xfd"
	room := guarded(t, indexWindow+1000)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(5000) {
			text, density := bytes.Repeat([]byte{"[{"[round%2]}, 1+r.IntN(4)), 1+r.IntN(12)
			if round%500 == 0 {
				text = append(text, bytes.Repeat([]byte(" "), indexWindow-50)...)
			}
			for range r.IntN(300) {
				if text = append(text, 'a'); r.IntN(density) == 0 {
					text[len(text)-1] = alphabet[r.IntN(len(alphabet))]
				}
			}
			if got, want := PassBrackets(place(r, room, text)), passBracketsPlainly(text); got != want {
				t.Fatalf("%q ends at %d, want %d", bytes.Trim(text, "[ "), got, want)
			}
		}
	})
}

// depthPlainly returns the greatest depth in text.
func depthPlainly(text []byte) (deepest int) {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
			deepest = max(deepest, depth)
		case c == ']' || c == '}':
			depth--
		}
	}
	return deepest
}

func TestDepthBound(t *testing.T) {
	const alphabet = "[{[{]}\"\"\\\\;=Y|\x02\xdb\xfd"
	room := guarded(t, indexWindow+40*Block)
	eachTier(t, func(t *testing.T, r *rand.Rand) {
		for round := range rounds(2000) {
			size, most := Block*r.IntN(40), 1+r.IntN(8)
			if round%500 == 0 {
				size += indexWindow
			}
			// No block has more than most bytes that matter, which bounds how far off the vector kernel may be.
			text := bytes.Repeat([]byte("a"), size)
			for block := 0; block < size; block += Block {
				for range most {
					text[block+(Block-4+r.IntN(8))%Block] = alphabet[r.IntN(len(alphabet))]
				}
			}
			got, want := DepthBound(place(r, room, text)), depthPlainly(text)
			if got < want || AVX2() && got > want+most {
				t.Fatalf("round %d: the bound is %d for a depth of %d", round, got, want)
			}
		}
	})
}
