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
		Generated("integers", listOf(1, 16, newCounters)),
		Generated("float32", newEmbedding),
		Generated("bytes-small", listOf(1, 8, newSealedToken)),
		Generated("bytes-kib", newAttachment),
		Generated("times", listOf(1, 12, newFlight)),
		Generated("escapes", newLogEntry),

		Generated("pointers", listOf(1, 8, newInstance)),
		Generated("embedded", listOf(1, 8, newArticle)),
		Generated("omitempty", listOf(1, 8, newListing)),
		Generated("wide-sparse", listOf(1, 8, newContact)),
		Generated("omitzero", listOf(1, 8, newTicket)),
		Generated("string-option", listOf(1, 12, newTrade)),

		Generated("marshalers", listOf(1, 12, newPayment)),
		Generated("text-marshalers", listOf(1, 12, newConnection)),
		Generated("raw-message", listOf(1, 6, newEnvelope)),
		Generated("any", listOf(1, 8, newAnalyticsEvent)),

		Generated("map-int-keys", mapOf(accountID, phrase)),
		Generated("map-text-keys", mapOf(ipAddress, count)),
		Generated("map-strings", mapOf(word, phrase)),
		Generated("map-floats", mapOf(metric, money)),
		Generated("map-bools", mapOf(word, coin)),
		Generated("map-slices", mapOf(word, listOf(1, 3, phrase))),
		Generated("map-pointers", mapOf(id, func(r *rand.Rand) *Address { return new(address(r)) })),
		Generated("map-maps", mapOf(word, func(r *rand.Rand) map[string]int {
			return map[string]int{"hits": count(r), "misses": count(r), word(r): count(r)}
		})),
	}
}
