package protojson_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf16"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// oddValues are on either side of each rule about a scalar or a well-known type.
var oddValues = slices.Concat(strings.Fields(`
	null true false "true" "null" nul truefalse [] {} [null] [[]] [1,] [,] {"a":null} {"a":1,"a":1} {"":{}} {"a":1,}
	0 -0 1 -1 01 -01 +1 - 1. .5 1.0 -1.0 -0.0 1.00 1.05 1.0e1 1.5 1e2 1E+2 100e-2 1e-1 1e 1e+ 0e999 1e400 1e-400 0x10 1_0
	2147483647 2147483648 -2147483648 -2147483649 4294967295 4294967296 9223372036854775807 9223372036854775808
	-9223372036854775808 -9223372036854775809 18446744073709551615 18446744073709551616 184467440737095516150e-1
	3.4028235e38 3.4028236e38 3.5e38 1.7976931348623159e308 1e-46 7.038531e-26 16777217 1.00000005960464477539062500001
	"" "0" "-0" "1" "-1" "01" "+1" "1.0" "1.5" "1e2" "1e" "1," "1x" "\u0031" "1\n" "4294967296" "18446744073709551615" "-"
	NaN "NaN" "nan" "-NaN" "Infinity" "-Infinity" "+Infinity" "Inf" "N\u0061N" "1e400"
	"FOO" "BAR" "foo" "NEG" "NULL_VALUE" "ONE" "\u0046OO" "NO_SUCH_NAME"
	"QQ==" "QR==" "QQ=" "QQ" "Q" "QUI" "QUI=" "====" "=" "Q===" "+/+/" "-_-_" "-_8" "-_8=" "+_8=" "QQ==QQ==" "QU\nJD" "QUJD\r\n\r\n" "\/\/8="
	"\ud83c\udf4e" "\ud83c" "\udf4e\ud83c" "\ud83cx" "\ufffd" "\u0000" "\x" "\u12"
	"0s" "-0s" "1s" "+1s" "1.s" ".5s" "-.5s" "-0.5s" "01s" "1.000000001s" "1.0000000010s" "1e1s" "1S" "s" "1ss" "1\u0073"
	"315576000000s" "315576000001s" "-315576000000.999999999s" "99999999999999999999s"
	"1970-01-01T00:00:00Z" "0001-01-01T00:00:00Z" "0001-01-01T00:00:00+00:01" "0000-12-31T23:00:00-01:00" "9999-12-31T23:59:59.999999999Z"
	"9999-12-31T23:59:59-00:01" "2024-02-29T12:00:00.5+05:30" "2023-02-29T12:00:00Z" "2024-01-01T24:00:00Z" "2024-01-01T1:00:00Z"
	"2024-01-01T00:00:60Z" "2024-01-01T00:00:00.Z" "2024-01-01T00:00:00,5Z" "2024-01-01T00:00:00.1234567890Z" "2024-01-01t00:00:00z"
	"2024-01-01T00:00:00" "2024-01-01T00:00:00+24:00" "2024-01-01T00:00:00+00:60" "2024-01-01T00:00:00Zx" "2024-00-01T00:00:00Z"
	"a,bC.dE" "a_b" "a,,b" "," "Ab" "a.1" "a.B" "é"
	{"@type":""} {"@type":1} {"@type":"no.Such"} {"value":1} {"@type":"google.protobuf.Empty"} {"@type":"google.protobuf.Empty","value":{}}
	{"@type":"google.protobuf.Duration"} {"value":"1s","@type":"/google.protobuf.Duration"} {"@type":"google.protobuf.Value","value":null}
	{"@type":"google.protobuf.Duration","value":null} {"@type":"google.protobuf.Duration","value":"1s","value":"1s"}
	{"@type":"google.protobuf.Duration","value":"1s","other":[]} {"@type":"pb2.Nested","@type":"pb2.Nested"} {"\u0040type":"pb2.Nested"}
	{"@type":"google.protobuf.Any","value":{}} {"@type":"google.protobuf.Int32Value","value":1,"@type":"google.protobuf.Int32Value"}
	{"1":1,"01":1} {"+1":1} {"-0":1,"0":1} {"1.0":1} {"true":true,"false":false} {"True":true} {"4294967296":1}
	{"a":"NO_SUCH_NAME","a":1} {"a":1,"a":"NO_SUCH_NAME"} [1,"NO_SUCH_NAME",2] [1,1e1,"3"]
`), []string{`" 1"`, `"1 "`, `"1 2"`, `" a,b "`, `" "`, `"a, b"`, "\"\xff\"", "\"\xe2\x82\"", "\"\t\"", "\"\u2028\""})

var oddNames = []string{
	"", "unknown", "@type", "value", "[]", "[", "[no.such]", "[goproto.proto.test.optional_int32]", "[pb2.opt_ext_bool]",
	"0", "-0", "+1", "01", "1.0", "true", "optionalgroup", "OptionalGroup", "oneofUint32", "oneof_string",
}

// A respeller writes JSON again as another program might, and with mistakes if it has odds for them.
type respeller struct {
	*rand.Rand
	tokens      *json.Decoder
	mistakeOdds int // one value or member in so many is changed at random, or none for 0
}

// respell takes valid JSON. Without mistakes, it changes only white space, escapes and the order of members.
func respell(r *rand.Rand, text []byte, mistakes bool) []byte {
	s := respeller{Rand: r, tokens: json.NewDecoder(bytes.NewReader(text))}
	s.tokens.UseNumber()
	if mistakes {
		s.mistakeOdds = 2 + bytes.Count(text, []byte(","))*pick(r, 1, 2, 4)
	}
	return []byte(s.space() + s.value() + s.space())
}

func (s *respeller) errs() bool { return s.mistakeOdds > 0 && s.IntN(s.mistakeOdds) == 0 }

func (s *respeller) space() string { return pick(s.Rand, "", "", "", "", "", " ", "\r\n\t ") }

func (s *respeller) token() json.Token {
	token, err := s.tokens.Token()
	if err != nil {
		panic(err)
	}
	return token
}

func (s *respeller) value() string {
	var text string
	switch token := s.token().(type) {
	case json.Delim:
		text = s.compound(token)
	case string:
		text = s.quote(token)
		if s.errs() {
			text = pick(s.Rand, token, s.quote(strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(token)))
		}
	case nil:
		text = "null"
	default:
		text = fmt.Sprint(token)
		if s.errs() {
			text = pick(s.Rand, `"`+text+`"`, text+".0", text+"e0", text+"0e-1")
		}
	}
	if s.errs() {
		return pick(s.Rand, "null", pick(s.Rand, oddValues...), pick(s.Rand, oddValues...))
	}
	return text
}

func (s *respeller) compound(opener json.Delim) string {
	var parts []string
	for s.tokens.More() {
		part := s.space()
		if opener == '{' {
			name := s.token().(string)
			if s.errs() {
				name = pick(s.Rand, strings.ToLower(name), name+"x", pick(s.Rand, oddNames...))
			}
			part += s.quote(name) + s.space() + ":" + s.space()
		}
		parts = append(parts, part+s.value()+s.space())
	}
	if opener == '{' && s.errs() {
		parts = append(parts, s.quote(pick(s.Rand, oddNames...))+":"+pick(s.Rand, oddValues...))
	}
	if len(parts) > 0 && s.errs() {
		parts = append(parts, pick(s.Rand, parts...))
	}
	if opener == '{' && s.IntN(2) == 0 {
		s.Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	}
	return opener.String() + strings.Join(parts, ",") + s.space() + s.token().(json.Delim).String()
}

func (s *respeller) quote(text string) string {
	if len(text) > 100 || s.IntN(20) > 0 {
		quoted, _ := json.Marshal(text)
		return string(quoted)
	}
	quoted := `"`
	for _, unit := range utf16.Encode([]rune(text)) {
		quoted += fmt.Sprintf(`\u%04X`, unit)
	}
	return quoted + `"`
}
