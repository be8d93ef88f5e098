package workload

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

// counters is a network probe's reading, with integers of every width.
type counters struct {
	Signal   int8     `json:"signal"`
	TTL      uint8    `json:"ttl"`
	Drift    int16    `json:"drift"`
	Port     uint16   `json:"port"`
	Offset   int32    `json:"offset"`
	Sequence uint32   `json:"sequence"`
	Balance  int64    `json:"balance"`
	Octets   uint64   `json:"octets"`
	Delta    int      `json:"delta"`
	Packets  uint     `json:"packets"`
	Samples  []int16  `json:"samples"`
	Buckets  []uint32 `json:"buckets"`
}

func newCounters(r *rand.Rand) counters {
	return counters{
		Signal: int8(signed(r, 8)), TTL: uint8(magnitude(r, 8)),
		Drift: int16(signed(r, 16)), Port: uint16(magnitude(r, 16)),
		Offset: int32(signed(r, 32)), Sequence: uint32(magnitude(r, 32)),
		Balance: signed(r, 64), Octets: magnitude(r, 64),
		Delta: int(signed(r, 32)), Packets: uint(magnitude(r, 32)),
		Samples: listOf(0, 12, func(r *rand.Rand) int16 { return int16(signed(r, 16)) })(r),
		Buckets: listOf(8, 8, func(r *rand.Rand) uint32 { return uint32(magnitude(r, 24)) })(r),
	}
}

// embedding is a language model's vector, whose components use all of a float32's digits.
type embedding struct {
	ID     string    `json:"id"`
	Vector []float32 `json:"vector"`
}

func newEmbedding(r *rand.Rand) embedding {
	return embedding{id(r), listOf(384, 384, func(r *rand.Rand) float32 { return float32(r.NormFloat64() / 20) })(r)}
}

type sealedToken struct {
	Nonce     []byte `json:"nonce"`
	Digest    []byte `json:"digest"`
	Signature []byte `json:"signature"`
}

func newSealedToken(r *rand.Rand) sealedToken {
	return sealedToken{listOf(12, 12, randomByte)(r), listOf(32, 32, randomByte)(r), listOf(64, 72, randomByte)(r)}
}

type attachment struct {
	Name    string `json:"name"`
	Content []byte `json:"content"`
}

func newAttachment(r *rand.Rand) attachment {
	return attachment{phrase(r) + ".png", listOf(1<<10, 8<<10, randomByte)(r)}
}

// flight has times in assorted zones, and to the minute, millisecond and nanosecond.
type flight struct {
	Number  string    `json:"number"`
	Departs time.Time `json:"departs"`
	Arrives time.Time `json:"arrives"`
	Booked  time.Time `json:"booked"`
	Updated time.Time `json:"updated"`
}

func newFlight(r *rand.Rand) flight {
	local := func() time.Time {
		minutesEast := pick(r, -480, -300, -180, 0, 60, 120, 330, 540)
		return moment(r).In(time.FixedZone("", 60*minutesEast))
	}
	return flight{
		Number:  fmt.Sprint(pick(r, "LH", "NH", "UA"), r.IntN(2000)),
		Departs: local().Truncate(time.Minute), Arrives: local().Truncate(time.Minute),
		Booked: local(), Updated: moment(r).Add(time.Duration(r.IntN(1e6))),
	}
}

// logEntry has the strings that need escaping most: JSON, HTML, paths and stack traces.
type logEntry struct {
	Request  string `json:"request"`
	Response string `json:"response"`
	File     string `json:"file"`
	Stack    string `json:"stack"`
}

func newLogEntry(r *rand.Rand) logEntry {
	link := func(r *rand.Rand) string {
		return fmt.Sprintf(`<li><a href="/find?q=%s&page=%d">%s</a></li>`, words(r, 1), r.IntN(50), phrase(r))
	}
	frame := func(r *rand.Rand) string {
		return fmt.Sprintf("main.%s(%#x)\n\t/src/%s.go:%d", words(r, 1), r.Uint32(), words(r, 1), r.IntN(900))
	}
	return logEntry{
		Request:  string(marshal(medium(r))),
		Response: strings.Join(listOf(1, 5, link)(r), "\r\n"),
		File:     `C:\Users\` + strings.ReplaceAll(words(r, 2+r.IntN(4)), " ", `\`) + ".log",
		Stack:    strings.Join(listOf(2, 10, frame)(r), "\n"),
	}
}
