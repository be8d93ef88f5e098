package web

import (
	"fmt"
	"strings"

	"github.com/brisk-go/brisk/internal/base/format"
)

// A mediaType is one that the server reads or writes.
type mediaType struct {
	header  string   // as it is sent
	name    string   // type/subtype, in lower case
	params  string   // what follows the name
	aliases []string // the names that mean the same, name among them
	json    bool
}

func newMediaType(header string) mediaType {
	name, params, ok := cutMediaType(header)
	if !ok {
		panic(fmt.Sprintf("web: the content type %q is malformed", header))
	}
	name = strings.ToLower(name)
	t := mediaType{header, name, params, []string{name}, name == "application/json" || hasJSONSuffix(name)}
	if f := format.ByMediaType(name); f != nil {
		t.aliases = f.MediaTypes
	}
	return t
}

// alias returns t's own spelling of name, or "" if name is not one of t's.
func (t *mediaType) alias(name string) string {
	for _, alias := range t.aliases {
		if len(alias) == len(name) && strings.EqualFold(alias, name) {
			return alias
		}
	}
	return ""
}

// has reports whether a parameter is true of t. All text is UTF-8, unless t says otherwise.
func (t *mediaType) has(key, value string) bool {
	for rest := t.params; rest != ""; {
		var k, v string
		if k, v, rest, _ = cutParameter(rest); strings.EqualFold(k, key) {
			return strings.EqualFold(v, value) || isUTF8(v) && isUTF8(value)
		}
	}
	return strings.EqualFold(key, "charset") && isUTF8(value) ||
		t.name == "text/csv" && strings.EqualFold(key, "header") && strings.EqualFold(value, "present")
}

func isUTF8(charset string) bool {
	return strings.EqualFold(charset, "utf-8") || strings.EqualFold(charset, "utf8")
}

func hasJSONSuffix(name string) bool {
	return len(name) > len("+json") && strings.EqualFold(name[len(name)-len("+json"):], "+json")
}

// names lists the types, as the header Accept would.
func names(types []mediaType) string {
	list := make([]string, len(types))
	for i := range types {
		list[i] = types[i].name
	}
	return strings.Join(list, ", ")
}

// cutMediaType splits s into type/subtype and the parameters, which it doesn't check.
func cutMediaType(s string) (name, params string, ok bool) {
	s = trimSpace(s)
	major, rest := cutToken(s)
	rest, slash := strings.CutPrefix(rest, "/")
	minor, rest := cutToken(rest)
	params = trimSpace(rest)
	return s[:len(s)-len(rest)], params, major != "" && slash && minor != "" && (params == "" || params[0] == ';')
}

// cutParameter takes the first parameter off s, which is not empty. The key is "" for a semicolon
// with nothing after it, which the grammar allows. After a fault, rest is empty.
func cutParameter(s string) (key, value, rest string, ok bool) {
	if s[0] != ';' {
		return "", "", "", false
	}
	if s = trimSpace(s[1:]); s == "" || s[0] == ';' {
		return "", "", s, true
	}
	key, s = cutToken(s)
	if s, ok = strings.CutPrefix(s, "="); !ok || key == "" {
		return "", "", "", false
	}
	if value, rest = cutToken(s); value != "" {
		return key, value, trimSpace(rest), true
	}
	end := quotedLength(s)
	if end < 0 {
		return "", "", "", false
	}
	return key, unescape(s[1 : end-1]), trimSpace(s[end:]), true
}

// quotedLength returns the length of the quoted string that s starts with, or -1.
func quotedLength(s string) int {
	if !strings.HasPrefix(s, `"`) {
		return -1
	}
	for i := 1; i < len(s); i++ {
		if s[i] == '"' {
			return i + 1
		} else if s[i] == '\\' {
			i++
		}
	}
	return -1
}

func unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' {
			i++
		}
		out = append(out, s[i])
	}
	return string(out)
}

// cutElement takes the first element off a list. A comma in quotes doesn't end it, and a quote
// that is never closed takes in the rest.
func cutElement(list string) (element, rest string) {
	for i := 0; i < len(list); i++ {
		if list[i] == ',' {
			return list[:i], list[i+1:]
		} else if list[i] == '"' {
			n := quotedLength(list[i:])
			if n < 0 {
				break
			}
			i += n - 1
		}
	}
	return list, ""
}

var inToken = func() (set [256]bool) {
	for c := '!'; c <= '~'; c++ {
		set[c] = !strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c)
	}
	return set
}()

func cutToken(s string) (token, rest string) {
	i := 0
	for i < len(s) && inToken[s[i]] {
		i++
	}
	return s[:i], s[i:]
}

// trimSpace removes HTTP's white space, which is spaces and tabs alone.
func trimSpace(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
		s = s[:len(s)-1]
	}
	return s
}
