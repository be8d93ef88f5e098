package webtest

import (
	"flag"
	"math/rand/v2"
	"strings"
)

var (
	mutations = flag.Int("mutations", 300, "how many damaged bodies each comparison sends")
	seed      = flag.Uint64("seed", 1, "the seed of the damage")
)

// JSON is the media type.
const JSON = "application/json"

const order = `{"id":7,"note":"a <b> \u00e9\n","paid":true,"total":12.5e1,"serial":"18","at":"2024-02-29T01:02:03Z",` +
	`"host":"192.0.2.1","blob":"aGk=","first":{"sku":"é"},"items":[{"sku":"a","count":1},{"sku":"b","count":100}],` +
	`"labels":{"k":"v"},"extra":[1.0,null,{"n":12345678901234567890}],"raw":{ "x" : [ ] }}`

// longOrder spans many reads.
var longOrder = `{"id":1,"items":[` + strings.Repeat(`{"sku":"abcdefghijklmnopqrstuvwxyz", "count":3},`+"\n", 400) + `{"sku":"z"}]}`

var bodies = []string{
	// Good for some target.
	order, longOrder, " \r\n\t" + order + "\n", `{"id":1}`, `{"ID":1,"NoTe":"x"}`, `{"id":1,"id":2}`, `{"\u0069d":1}`,
	`{"id":1,"items":null,"labels":null,"host":null}`, `{"id":1,"items":[],"labels":{}}`, `{"id":1,"Secret":"s","-":"s"}`,
	`[{"sku":"a"}]`, `[]`, `null`, `true`, `12`, `"text"`,
	// Empty.
	``, ` `, "\n",
	// Syntax.
	`{`, `}`, `[`, `{"id"`, `{"id":`, `{"id":1`, `{"id":1,`, `{"id":1,}`, `{"id" 1}`, `{id:1}`, `{'id':1}`, `{"id":01}`, `{"id":+1}`,
	`{"id":1.}`, `{"id":-}`, `{"total":NaN}`, `{"paid":True}`, `{"paid":tru}`, `nul`, `[1,]`, `[1}`, `{"id":1/**/}`, `{"note":"a`,
	`{"note":"\x"}`, `{"note":"\u12"}`, "{\"note\":\"a\nb\"}", "\xef\xbb\xbf{}", "\xff\xfe{\x00}\x00", "\x1f\x8b\x08", `<html>`, `id=1`,
	longOrder[:len(longOrder)-1], longOrder[:9000] + "\x00" + longOrder[9000:], `{"id":"1","note":}`,
	// Wrong types and values.
	`{"id":"1"}`, `{"id":1.5}`, `{"id":1e2}`, `{"id":9223372036854775808}`, `{"id":1,"total":1e999}`, `{"id":1,"note":2}`,
	`{"id":1,"paid":"true"}`, `{"id":1,"serial":18}`, `{"id":1,"serial":"x"}`, `{"id":1,"serial":"+1"}`, `{"id":1,"at":"today"}`,
	`{"id":1,"at":5}`, `{"id":1,"host":"nowhere"}`, `{"id":1,"blob":"*"}`, `{"id":1,"items":{}}`, `{"id":1,"labels":{"k":1}}`,
	`{"id":1,"items":[{"sku":"a"},{"count":256}]}`, `{"id":1,"items":[{"count":-1}]}`, `{"id":[],"note":{},"paid":true}`,
	strings.Replace(longOrder, `"z"`, `0`, 1),
	// Trailing data.
	`{"id":1}x`, `{"id":1}}`, `{"id":1},`, `{"id":1} {"id":2}`, "{\"id\":1}\x00", `12 13`, `nullx`, longOrder + `]`, order + longOrder,
	// Unknown fields.
	`{"id":1,"other":[{"a":1}]}`, `{"other":1,"id":"1"}`, `{"id":1,"items":[{"sku":"a","other":1}]}`, `[{"sku":"a","<":1}]`,
	// Numbers in an interface.
	`{"id":1,"extra":9007199254740993}`, `{"id":1,"extra":[1.10,-0,1E+2]}`, `{"id":1,"extra":1e999}`,
	// Validation.
	`{}`, `{"id":0}`, `{"id":1,"items":[{"count":101}]}`, `{"id":1,"note":"` + strings.Repeat("é", 201) + `"}`, `[{"sku":"a"},{}]`,
	// Text.
	`{"id":1,"note":"</script>&\u2028"}`, "{\"id\":1,\"note\":\"\xff\xc3(\"}", "{\"id\":1,\"labels\":{\"\xfe\":\"\"}}",
	"{\"id\":1,\"raw\":\"\xff<\"}", `{"id":1,"note":"\ud83d\ude00\ud800\u0000"}`,
	// Depth.
	`{"id":1,"extra":` + strings.Repeat("[", 100) + strings.Repeat("]", 100) + `}`, strings.Repeat("[", 10001) + strings.Repeat("]", 10001),
}

// Bindings returns requests for prefix/TARGET, with good and bad JSON for each [Target].
func Bindings(prefix string) (requests []Request) {
	targets := []string{"order", "filled", "any", "items"}
	for _, body := range bodies {
		for _, target := range targets {
			requests = append(requests, Request{prefix + "/" + target, JSON, body, false})
		}
		requests = append(requests, Request{prefix + "/order", JSON + "; charset=utf-8", body, true})
	}
	r := rand.New(rand.NewPCG(*seed, 0))
	for i := range *mutations {
		body := order
		if i%20 == 0 {
			body = longOrder
		}
		for range 1 + r.IntN(2) {
			body = damage(r, body)
		}
		requests = append(requests, Request{prefix + "/" + targets[r.IntN(3)], JSON, body, r.IntN(4) == 0})
	}
	return append(requests, Request{prefix + "/order", "text/csv", order, false})
}

var pieces = []string{
	`{`, `}`, `[`, `]`, `,`, `:`, `"`, `\`, ` `, `0`, `-`, `.5`, `e9`, `null`, `true`, `""`, `{}`, `"new":1,`, `<`, `é`, `\ud800`, "\xff", "\x00",
}

func damage(r *rand.Rand, s string) string {
	at, piece := r.IntN(len(s)+1), pieces[r.IntN(len(pieces))]
	switch r.IntN(8) {
	case 0:
		return s[:at]
	case 1:
		return s + piece
	case 2:
		return s[:at] + s[min(len(s), at+1+r.IntN(8)):]
	case 3:
		return s[:at] + piece + s[min(len(s), at+1):]
	case 4, 5: // another value for a member, whose own moves to a new one
		return s[:at] + strings.Replace(s[at:], `":`, `":`+[]string{`null`, `-1`, `"x"`, `[]`, `{}`, `true`, `300`}[r.IntN(7)]+`,"moved":`, 1)
	}
	return s[:at] + piece + s[at:]
}

// Limit is the bound on bodies that [AroundLimit] is made for.
const Limit = 1000

// AroundLimit returns requests for path whose values, faults and bodies end on either side of [Limit].
func AroundLimit(path string, chunked bool) (requests []Request) {
	for _, size := range []int{Limit - 1, Limit, Limit + 1, 2 * Limit} {
		padding := strings.Repeat(" ", size-len(`{"id":1}`))
		for _, body := range []string{`{"id":1` + padding + `}`, `{"id":1}` + padding, padding + `{"id":1}`, `{"id"?1` + padding + `}`, `{"id":1` + padding + `?`} {
			requests = append(requests, Request{path, JSON, body, chunked})
		}
	}
	return requests
}
