package workload

import (
	"math/rand/v2"
)

// Shapes returns a workload for each ordinary kind of Go type. A message is mostly of that kind,
// with the few plain fields that would surround it in a real program.
func Shapes() []Workload {
	word := func(r *rand.Rand) string { return words(r, 1) }
	metric := func(r *rand.Rand) string { return word(r) + pick(r, ".p50", ".p99", ".rate") }
	accountID := func(r *rand.Rand) int64 { return r.Int64N(1e9) }
	count := func(r *rand.Rand) int { return int(magnitude(r, 20)) }
	coin := func(r *rand.Rand) bool { return r.IntN(2) == 0 }
	return []Workload{
		generated("integers", listOf(1, 16, newCounters)),
		generated("float32", newEmbedding),
		generated("bytes-small", listOf(1, 8, newSealedToken)),
		generated("bytes-kib", newAttachment),
		generated("times", listOf(1, 12, newFlight)),
		generated("escapes", newLogEntry),

		generated("pointers", listOf(1, 8, newInstance)),
		generated("embedded", listOf(1, 8, newArticle)),
		generated("omitempty", listOf(1, 8, newListing)),
		generated("omitzero", listOf(1, 8, newTicket)),
		generated("string-option", listOf(1, 12, newTrade)),

		generated("marshalers", listOf(1, 12, newPayment)),
		generated("text-marshalers", listOf(1, 12, newConnection)),
		generated("raw-message", listOf(1, 6, newEnvelope)),
		generated("any", listOf(1, 8, newAnalyticsEvent)),

		generated("map-int-keys", mapOf(accountID, phrase)),
		generated("map-text-keys", mapOf(ipAddress, count)),
		generated("map-strings", mapOf(word, phrase)),
		generated("map-floats", mapOf(metric, money)),
		generated("map-bools", mapOf(word, coin)),
		generated("map-slices", mapOf(word, listOf(1, 3, phrase))),
		generated("map-pointers", mapOf(id, func(r *rand.Rand) *Address { return new(address(r)) })),
		generated("map-maps", mapOf(word, func(r *rand.Rand) map[string]int {
			return map[string]int{"hits": count(r), "misses": count(r), word(r): count(r)}
		})),
	}
}
