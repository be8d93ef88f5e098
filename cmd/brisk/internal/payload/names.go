package payload

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/brisk-go/brisk/cmd/brisk/internal/gosource"
)

var initialisms = strings.Fields(`ACL AMQP API ARN ASCII AWS CIDR CPU CSS CSV DB DNS EOF GID GPU GRPC GUID HTML HTTP HTTPS
	ID IP ISBN ISO JSON JWT MD5 MIME OS PDF PID QPS RAM RGB RPC SDK SHA SKU SLA SMS SMTP SQL SSH SSL TCP TLS TTL UDP UI UID
	URI URL UTC UTF UUID VM XML XSRF XSS`)

// goName returns an exported identifier for a key.
func goName(key string) string {
	var name []rune
	for _, word := range gosource.Words(key) {
		upper := strings.ToUpper(word)
		stem, plural := strings.CutSuffix(upper, "S")
		switch {
		case slices.Contains(initialisms, upper), slices.Contains(initialisms, strings.TrimRight(upper, "0123456789")):
			name = append(name, []rune(upper)...)
		case plural && slices.Contains(initialisms, stem):
			name = append(name, []rune(stem+"s")...)
		default:
			runes := []rune(strings.ToLower(word))
			name = append(append(name, unicode.ToUpper(runes[0])), runes[1:]...)
		}
	}
	if len(name) == 0 {
		return "Field"
	} else if !unicode.IsUpper(name[0]) {
		return "X" + string(name)
	}
	return string(name)
}

// singular names an element of the collection with the given name.
func singular(name string) string {
	for _, rule := range [][2]string{
		{"Children", "Child"}, {"People", "Person"}, {"Indices", "Index"}, {"Vertices", "Vertex"}, {"Matrices", "Matrix"},
		{"Series", "SeriesItem"}, {"Movies", "Movie"}, {"Cookies", "Cookie"},
		{"ies", "y"}, {"sses", "ss"}, {"tuses", "tus"}, {"liases", "lias"}, {"Caches", "Cache"}, {"ches", "ch"}, {"shes", "sh"}, {"xes", "x"},
		{"ss", "ssItem"}, {"us", "usItem"}, {"is", "isItem"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(name, rule[0]); ok {
			return stem + rule[1]
		}
	}
	return name
}

// A namespace holds the names that are taken, each with the last number tried after it.
type namespace map[string]int

// take returns the first of the names that is free, or else the first with a number.
func (n namespace) take(names ...string) string {
	free := slices.IndexFunc(names, func(name string) bool { return n[name] == 0 })
	name := names[max(free, 0)]
	for stem := name; n[name] > 0; {
		n[stem]++
		if name = stem; unicode.IsDigit(rune(stem[len(stem)-1])) {
			name += "_"
		}
		name += strconv.Itoa(n[stem])
	}
	n[name] = 1
	return name
}
