// Package limit reads a field of brisk.Limits, in which zero or less leaves the format's default.
package limit

// Or returns chosen, or usual if nothing is chosen.
func Or(chosen, usual int) int {
	if chosen > 0 {
		return chosen
	}
	return usual
}

// Within is Or for a default that can't be raised.
func Within(chosen, most int) int { return min(Or(chosen, most), most) }
