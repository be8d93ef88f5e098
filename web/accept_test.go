package web

import (
	"cmp"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// The grammar of RFC 9110, with any decimal for a weight.
const (
	tokenPattern     = "[-!#$%&'*+.^_`|~0-9A-Za-z]+"
	quotedPattern    = `"(?:[^"\\]|\\.)*"`
	parameterPattern = `;[ \t]*(?:(` + tokenPattern + `)=(` + tokenPattern + `|` + quotedPattern + `))?[ \t]*`
)

var (
	elementRegexp   = regexp.MustCompile(`(?s)(?:[^,"]|` + quotedPattern + `|".*)+`)
	rangeRegexp     = regexp.MustCompile(`(?s)^[ \t]*(` + tokenPattern + `)/(` + tokenPattern + `)[ \t]*((?:` + parameterPattern + `)*)$`)
	parameterRegexp = regexp.MustCompile(`(?s)` + parameterPattern)
	escapeRegexp    = regexp.MustCompile(`(?s)\\(.)`)
	weightRegexp    = regexp.MustCompile(`^(?:[01](?:\.\d*)?|\.\d+)$`)

	offered = slices.Concat(defaults.types, defaults.streamTypes[1:3])
)

type referenceRange struct {
	major, minor     string
	params           []string
	weight, position int
}

func referenceParse(element string) (r referenceRange, ok bool) {
	m := rangeRegexp.FindStringSubmatch(element)
	if m == nil || m[1] == "*" && m[2] != "*" {
		return r, false
	}
	r = referenceRange{major: strings.ToLower(m[1]), minor: strings.ToLower(m[2]), weight: 1000}
	for _, p := range parameterRegexp.FindAllStringSubmatch(m[3], -1) {
		key, value := strings.ToLower(p[1]), p[2]
		if strings.HasPrefix(value, `"`) {
			value = escapeRegexp.ReplaceAllString(value[1:len(value)-1], "$1")
		}
		if key == "q" {
			if !weightRegexp.MatchString(value) {
				return r, false
			}
			q, _ := new(big.Rat).SetString(value)
			whole, rest := new(big.Int).QuoRem(new(big.Int).Mul(q.Num(), big.NewInt(1000)), q.Denom(), new(big.Int))
			if r.weight = int(whole.Int64()) + rest.Sign(); r.weight > 1000 {
				return r, false
			}
		} else if key != "" {
			r.params = append(r.params, key+"="+value)
		}
	}
	return r, true
}

// level is 1 for */*, 2 for type/* and 3 for a whole name, or 0 if t isn't in r.
func (r referenceRange) level(t mediaType) int {
	for _, param := range r.params {
		is := func(text string) bool { return strings.EqualFold(param, text) }
		if !is("charset=utf-8") && !is("charset=utf8") && (t.name != "text/csv" || !is("header=present")) {
			return 0
		}
	}
	return 1 + slices.Index([]bool{
		r.major == "*", r.minor == "*" && strings.HasPrefix(t.name, r.major+"/"), slices.Contains(t.aliases, r.major+"/"+r.minor),
	}, true)
}

// referenceOrder lists the acceptable types, the best first, by sorting.
func referenceOrder(lines []string) (order []int) {
	var ranges []referenceRange
	for _, line := range lines {
		for _, element := range elementRegexp.FindAllString(line, -1) {
			if r, ok := referenceParse(element); ok {
				r.position = len(ranges)
				ranges = append(ranges, r)
			}
		}
	}
	if ranges == nil {
		ranges = []referenceRange{{major: "*", minor: "*", weight: 1000}}
	}
	keys := make([][]int, len(offered))
	for i, t := range offered {
		r := slices.MaxFunc(ranges, func(a, b referenceRange) int {
			return cmp.Or(a.level(t)-b.level(t), len(a.params)-len(b.params), a.weight-b.weight)
		})
		if r.level(t) > 0 && r.weight > 0 {
			order, keys[i] = append(order, i), []int{-r.weight, -r.level(t), r.position}
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return slices.Compare(keys[a], keys[b]) })
	return order
}

func checkOrder(t *testing.T, lines []string) {
	var (
		ranks ranking
		got   []int
	)
	ranks.rank(lines, offered)
	for i, contentType := ranks.next(offered); i >= 0; i, contentType = ranks.next(offered) {
		got = append(got, i)
		if name, _, _ := strings.Cut(contentType, ";"); !slices.Contains(offered[i].aliases, name) {
			t.Fatalf("%q: %s is sent as %s", lines, offered[i].name, contentType)
		}
	}
	if want := referenceOrder(lines); !slices.Equal(got, want) {
		t.Fatalf("%q: got %v; want %v", lines, got, want)
	}
}

func TestAcceptAgainstReference(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	rounds := 5000
	if testing.Short() {
		rounds = 200
	}
	for range rounds {
		var header strings.Builder
		for range random.IntN(6) {
			header.WriteString(pick("*/*", "application/*", "TEXT/*", "application/json", "Application/JSON", "text/csv", "text/html",
				"application/vnd.msgpack", "application/x-msgpack", "application/protobuf", "application/jsonl", "*/json", "*", "app/*", ""))
			header.WriteString(pick("", "", "", "", ";", " ; charset=UTF-8", `;charset="utf\-8"`, ";header=present", ";v=1", `;v="a,*/*"`, ";v", `;v="`))
			header.WriteString(pick("", "", ";q=0", ";q=0.5", "; Q=0.50", ";q=1.000", ";q=.2", ";q=0.0004", ";q=1.1", ";q=-1", ";q=", ";q=0.7;x=y", ";q=0;q=1", ";q=0.1;charset=utf8"))
			header.WriteString(pick(",", ", ", " ,\t", ",,", "\n"))
		}
		checkOrder(t, strings.Split(header.String(), "\n"))
	}
}

func FuzzAccept(f *testing.F) {
	f.Add("text/csv;header=present;q=0.5, application/*;q=.2\n*/*;q=0")
	f.Add(`application/x-msgpack;charset="utf\-8";q=1.0;a="b,c", application/json`)
	f.Fuzz(func(t *testing.T, header string) { checkOrder(t, strings.Split(header, "\n")) })
}
