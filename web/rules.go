package web

import (
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// bounds has the words for go-playground's rules that compare a number, or else a length.
var bounds = map[string]string{
	"min": "at least", "gte": "at least", "gt": "more than",
	"max": "at most", "lte": "at most", "lt": "less than",
	"len": "exactly",
}

// ruleTexts has its other common rules. The rule's parameter takes the place of %s.
var ruleTexts = map[string]string{
	"eq": "must be %s", "ne": "must not be %s", "unique": "must not have duplicates",
	"contains": "must contain %s", "excludes": "must not contain %s",
	"startswith": "must start with %s", "endswith": "must end with %s",
	"lowercase": "must be in lower case", "uppercase": "must be in upper case",
	"alpha": "must have only letters", "alphanum": "must have only letters and digits",
	"numeric": "must be a number", "number": "must have only digits",
	"email": "must be an email address", "e164": "must be a phone number such as +14155550123",
	"url": "must be a URL", "http_url": "must be an HTTP URL", "uri": "must be a URI", "hostname": "must be a host name",
	"ip": "must be an IP address", "ipv4": "must be an IPv4 address", "ipv6": "must be an IPv6 address",
	"uuid": "must be a UUID", "uuid4": "must be a UUID of version 4", "datetime": "must be a time such as %s",
	"iso4217": "must be a currency code", "iso3166_1_alpha2": "must be a country code of two letters",
}

// comparisons has its rules that compare a field with another.
var comparisons = map[string]string{
	"eqfield": "must equal", "nefield": "must differ from",
	"gtefield": "must be at least", "gtfield": "must be more than",
	"ltefield": "must be at most", "ltfield": "must be less than",
}

const notValid = "is not valid"

// describeRule says what a rule demands, with no Go name and nothing of the value.
// nameOfSibling returns the name in JSON of a field beside the rule's, or "".
func describeRule(rule brokenRule, nameOfSibling func(goName string) string) string {
	tag, param := rule.Tag(), rule.Param()
	switch {
	case strings.Contains(tag, "|"): // alternatives, with their parameters
		return notValid
	case strings.HasPrefix(tag, "required"):
		return "is required"
	case strings.HasPrefix(tag, "excluded"):
		return "must be left out"
	case tag == "oneof":
		if !strings.Contains(param, "'") {
			param = strings.Join(strings.Fields(param), ", ")
		}
		return "must be one of " + param
	case bounds[tag] != "" && rule.Type() != nil:
		return describeBound(bounds[tag], param, schema.Indirect(rule.Type()))
	case comparisons[tag] != "" && nameOfSibling(param) != "":
		return comparisons[tag] + " " + nameOfSibling(param)
	case ruleTexts[tag] != "":
		return strings.Replace(ruleTexts[tag], "%s", param, 1)
	}
	return "must satisfy the rule " + tag // its parameter may name a Go field
}

func describeBound(bound, amount string, t reflect.Type) string {
	var unit string
	switch t.Kind() {
	case reflect.String:
		unit = " character"
	case reflect.Slice, reflect.Array, reflect.Map:
		unit = " item"
	case reflect.Struct: // a time, which is compared with the present
		if bound == bounds["min"] || bound == bounds["gt"] {
			return "must be in the future"
		}
		return "must be in the past"
	default:
		return "must be " + bound + " " + amount
	}
	if amount != "1" {
		unit += "s"
	}
	return "must have " + bound + " " + amount + unit
}
