package workload

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Producers returns the orders of the workload "large" as programs other than encoding/json
// write them, one habit at a time.
func Producers() []Workload {
	orders := Generated("large", large)
	r := rand.New(rand.NewPCG(3, 4))
	shuffle := func(members []member) []member {
		r.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
		return members
	}
	return []Workload{
		orders.rewritten("shuffled-keys", editMembers(shuffle)), // from a hash map: a new order every time
		orders.rewritten("sorted-keys", editMembers(sortKeys)),  // from a tree map: another order, but a steady one
		orders.rewritten("letter-case", editMembers(capitalizeKeys)),
		orders.rewritten("unknown-keys", editMembers(func(m []member) []member { return addUnknownKeys(r, m) })),
		orders.rewritten("spaced", style{comma: ", ", colon: ": "}.rewrite), // Python's default
		orders.rewritten("indented", indent("  ", "\n")),
		orders.rewritten("crlf", indent("    ", "\r\n")),
		Generated("reviews", listOf(1, 8, newReview)).rewritten("unicode-escapes", escapeNonASCII),
	}
}

func (w Workload) rewritten(name string, rewrite func([]byte) []byte) Workload {
	w.Name, w.Messages = name, slices.Clone(w.Messages)
	for i, message := range w.Messages {
		w.Messages[i] = rewrite(message)
	}
	return w.decodeOnly()
}

func sortKeys(members []member) []member {
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	return members
}

func capitalizeKeys(members []member) []member {
	for i, m := range members {
		members[i].key = strings.ToUpper(m.key[:1]) + m.key[1:]
	}
	return members
}

// addUnknownKeys adds what a newer version of an API might, to every object that has an ID.
func addUnknownKeys(r *rand.Rand, members []member) []member {
	if first := members[0].key; first != "id" && first != "sku" {
		return members
	}
	members = slices.Insert(members, 1, member{"etag", marshal(id(r))})
	if r.IntN(2) == 0 {
		members = slices.Insert(members, len(members)/2, member{"score", marshal(r.Float64())})
	}
	links := map[string]any{"self": "/v2/" + id(r), "related": listOf(0, 3, phrase)(r)}
	return append(members, member{"_links", marshal(links)})
}

func indent(unit, lineEnd string) func([]byte) []byte {
	return func(message []byte) []byte {
		var out bytes.Buffer
		if err := json.Indent(&out, message, "", unit); err != nil {
			panic(err)
		}
		return bytes.ReplaceAll(append(out.Bytes(), '\n'), []byte("\n"), []byte(lineEnd))
	}
}

// review is text in one of several scripts.
type review struct {
	Author string `json:"author"`
	Stars  int    `json:"stars"`
	Text   string `json:"text"`
}

var languages = [][]string{
	strings.Fields("arrived quickly and it’s well made — would buy again 👍"),
	strings.Fields("très bonne qualité mais livré en retard à côté déçu"),
	strings.Fields("отличный товар быстрая доставка всем советую спасибо 🙂"),
	strings.Fields("とても 使いやすい 配送 が 早くて 満足 です 。"),
}

func newReview(r *rand.Rand) review {
	language := pick(r, languages...)
	text := listOf(4, 24, func(r *rand.Rand) string { return pick(r, language...) })(r)
	return review{words(r, 2), 1 + r.IntN(5), strings.Join(text, " ")}
}

// escapeNonASCII writes \u escapes, as Python and PHP do by default.
func escapeNonASCII(message []byte) (out []byte) {
	for _, unit := range utf16.Encode(bytes.Runes(message)) {
		if unit < utf8.RuneSelf {
			out = append(out, byte(unit))
		} else {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
