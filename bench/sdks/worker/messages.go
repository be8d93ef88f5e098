package main

import (
	"bytes"
	"embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"text/template"
	"time"
)

// Each file has templates for one API's messages, with the members and in the order that the API sends them.
//
//go:embed messages/*.tmpl
var templateFiles embed.FS

// trailingComma matches what a template leaves after the last element of a loop.
var trailingComma = regexp.MustCompile(`,([\]}])`)

// lineBreak matches a template's own layout.
var lineBreak = regexp.MustCompile(`\s*\n\s*`)

// compact returns a rotation of messages from the named template. They are the same in every run.
func compact(name string) [][]byte {
	templates := must(template.New("").Funcs(randomValues()).ParseFS(templateFiles, "messages/*.tmpl"))
	messages := make([][]byte, rotation)
	for i := range messages {
		var text, message bytes.Buffer
		check(templates.ExecuteTemplate(&text, name, nil))
		oneLine := lineBreak.ReplaceAll(text.Bytes(), nil)
		check(json.Compact(&message, trailingComma.ReplaceAll(oneLine, []byte("$1"))))
		messages[i] = message.Bytes()
	}
	return messages
}

// indented is compact with each element on a line of its own.
func indented(name string) [][]byte {
	messages := compact(name)
	for i := range messages {
		var message bytes.Buffer
		check(json.Indent(&message, messages[i], "", "  "))
		messages[i] = message.Bytes()
	}
	return messages
}

// decoded returns the values of the messages, for a job that sends them.
func decoded[T any](messages [][]byte) []T {
	values := make([]T, len(messages))
	for i := range messages {
		check(json.Unmarshal(messages[i], &values[i]))
	}
	return values
}

// decoding returns a step that passes each message to decode.
func decoding[T any](messages [][]byte, decode func([]byte) (T, error)) step {
	return func(i int) (any, int, error) {
		result, err := decode(messages[i])
		return result, len(messages[i]), err
	}
}

func unmarshal[T any](message []byte) (*T, error) {
	value := new(T)
	return value, json.Unmarshal(message, value)
}

// encoding returns a step that passes each value to json.Marshal.
func encoding[T any](values []T) step {
	return func(i int) (any, int, error) {
		text, err := json.Marshal(&values[i])
		return text, len(text), err
	}
}

var vocabulary = strings.Fields(`the a of to and in is for on with that this we it please after before deploy build
	release staging production latency error budget review merge branch customer invoice order queue worker cache
	database replica backup rollout metric alert dashboard incident timeout retry region cluster service ticket`)

// ornaments are what chat has besides words, as they are written in a JSON string.
var ornaments = []string{`\n`, `\"done\"`, `it’s`, `café`, `🎉`, `\u2014`, `R&D`, `p99 > 200ms`, `https:\/\/example.com\/runs`}

// randomValues returns the functions that templates call, on a generator with a fixed seed.
func randomValues() template.FuncMap {
	r := rand.New(rand.NewPCG(1, 2))
	between := func(least, most int) int { return least + r.IntN(most-least+1) }
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	word := func() string { return pick(vocabulary...) }
	characters := func(alphabet string) func(int) string {
		return func(n int) string {
			text := make([]byte, n)
			for i := range text {
				text[i] = alphabet[r.IntN(len(alphabet))]
			}
			return string(text)
		}
	}
	hex := characters("0123456789abcdef")
	return template.FuncMap{
		"between": between,
		"pick":    pick,
		"word":    word,
		"hex":     hex,
		"digits":  characters("123456789"),
		"code":    characters("ABCDEFGHJKLMNPQRSTUVWXYZ0123456789"),
		"percent": func(n int) bool { return r.IntN(100) < n },
		"name":    func() string { return word() + "-" + word() + "-" + hex(4) },
		"uuid":    func() string { return strings.Join([]string{hex(8), hex(4), hex(4), hex(4), hex(12)}, "-") },
		"ip":      func() string { return fmt.Sprintf("10.%d.%d.%d", r.IntN(256), r.IntN(256), r.IntN(256)) },
		"weight":  func() float32 { return float32(r.NormFloat64() / 40) },
		"time": func(layout string) string {
			return time.Unix(1_700_000_000+r.Int64N(1e8), r.Int64N(1e9)).UTC().Format(layout)
		},
		"prose": func(least, most int) string {
			words := make([]string, between(least, most))
			for i := range words {
				words[i] = word()
				if r.IntN(25) == 0 {
					words[i] = pick(ornaments...)
				}
			}
			return strings.Join(words, " ")
		},
	}
}
