package web

import "strings"

// A preference is what the most specific range of an Accept header says about one type.
type preference struct {
	weight      int    // in thousandths; 0 refuses the type
	specificity int    // 0 if no range matches
	position    int    // of the range
	alias       string // the name that the range has for the type, unless it is a wildcard
}

// The specificities of ranges. Each parameter adds one, so they are further apart than a header is long.
const (
	anyType = (iota + 1) << 28
	anySubtype
	exactType
)

const fullWeight = 1000

// A ranking has a client's preference for each of the types on offer.
type ranking [maxCodecs]preference

// rank fills k from the lines of an Accept header (RFC 9110, section 12.5.1).
// A malformed range is passed over, and a header with no other accepts everything.
func (k *ranking) rank(lines []string, types []mediaType) {
	position := 0
	for _, list := range lines {
		for list != "" {
			var element string
			element, list = cutElement(list)
			name, params, weight, ok := parseRange(element)
			if !ok {
				continue
			}
			position++
			for i := range types {
				specificity, alias := types[i].match(name, params)
				if p := &k[i]; specificity > p.specificity || specificity > 0 && specificity == p.specificity && weight > p.weight {
					*p = preference{weight, specificity, position, alias}
				}
			}
		}
	}
	if position == 0 {
		for i := range types {
			k[i].weight = fullWeight
		}
	}
}

// next takes the best type that is left out of k, and returns its index and its Content-Type.
// The index is -1 once no acceptable one is left.
func (k *ranking) next(types []mediaType) (best int, contentType string) {
	for i := range types {
		if k[i].beats(&k[best]) {
			best = i
		}
	}
	p, t := &k[best], &types[best]
	if p.weight == 0 {
		return -1, ""
	}
	if p.weight = 0; p.alias == "" || p.alias == t.name {
		return best, t.header
	}
	return best, p.alias + t.params // the client may know it by no other name
}

func (p *preference) beats(other *preference) bool {
	if p.weight != other.weight {
		return p.weight > other.weight
	}
	// Parameters choose between the ranges for one type, and say nothing about another type.
	if a, b := p.specificity/anyType, other.specificity/anyType; a != b {
		return a > b
	}
	return p.position < other.position
}

// asksForKindOfJSON reports whether an Accept header takes a type such as application/hal+json, with
// parameters that are true of plain JSON. Such a client can read that, if there is nothing better.
func asksForKindOfJSON(lines []string, plain *mediaType) bool {
	for _, list := range lines {
		for list != "" {
			var element string
			element, list = cutElement(list)
			name, params, weight, ok := parseRange(element)
			if !ok || weight == 0 || !hasJSONSuffix(name) || strings.EqualFold(name, problemType) {
				continue
			}
			if specificity, _ := plain.match(plain.name, params); specificity > 0 {
				return true
			}
		}
	}
	return false
}

// parseRange returns a range's name, its parameters, and the weight that is among them.
func parseRange(element string) (name, params string, weight int, ok bool) {
	name, params, ok = cutMediaType(element)
	if !ok || name != "*/*" && strings.HasPrefix(name, "*/") {
		return "", "", 0, false
	}
	weight, ok = weightAmong(params)
	return name, params, weight, ok
}

// weightAmong returns the parameter q, or else the full weight. ok is false if any parameter is malformed.
func weightAmong(params string) (weight int, ok bool) {
	for weight, ok = fullWeight, true; ok && params != ""; {
		var key, value string
		if key, value, params, ok = cutParameter(params); isWeight(key) {
			weight, ok = parseWeight(value)
		}
	}
	return weight, ok
}

func isWeight(key string) bool { return key == "q" || key == "Q" }

// parseWeight takes any decimal from 0 to 1, since clients send ".2" and "0.3333".
// It rounds up, so that only zero refuses.
func parseWeight(s string) (weight int, ok bool) {
	whole, fraction, _ := strings.Cut(s, ".")
	if whole == "1" {
		weight = fullWeight
	} else if whole != "0" && (whole != "" || fraction == "") {
		return 0, false
	}
	unit, beyond := fullWeight, 0
	for _, c := range []byte(fraction) {
		if c < '0' || c > '9' {
			return 0, false
		}
		if unit /= 10; unit == 0 && c != '0' {
			beyond = 1
		}
		weight += unit * int(c-'0')
	}
	return weight + beyond, weight+beyond <= fullWeight
}

// match returns how specific a range is, or 0 if t is not in it.
func (t *mediaType) match(name, params string) (specificity int, alias string) {
	if name == "*/*" {
		specificity = anyType
	} else if strings.HasSuffix(name, "/*") {
		if n := len(name) - len("*"); n > len(t.name) || !strings.EqualFold(name[:n], t.name[:n]) {
			return 0, ""
		}
		specificity = anySubtype
	} else if alias = t.alias(name); alias != "" {
		specificity = exactType
	} else {
		return 0, ""
	}
	for params != "" {
		var key, value string
		if key, value, params, _ = cutParameter(params); key == "" || isWeight(key) {
			continue
		} else if !t.has(key, value) {
			return 0, ""
		}
		specificity++
	}
	return specificity, alias
}
