package payload

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"
)

// declared returns the type for the lines of text, having checked that it holds every member.
func declared(t *testing.T, text string) reflect.Type {
	t.Helper()
	messages := bytes.Split([]byte(text), []byte("\n"))
	typ, err := DeclaredType("f", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	for _, message := range messages {
		decoder := json.NewDecoder(bytes.NewReader(message))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(reflect.New(typ).Interface()); err != nil {
			t.Errorf("%.60s does not fit its type: %v", message, err)
		}
	}
	return typ
}

// numbered joins count copies of format, each given a different name made of letters.
func numbered(format string, count int) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, strings.Map(func(r rune) rune { return r - '0' + 'a' }, fmt.Sprint(i)))
	}
	return strings.Join(items, ",")
}

func TestDeclaredType(t *testing.T) {
	type inner = struct {
		F0 bool `json:"on"`
	}
	type record = struct {
		F0 int64   `json:"z"`
		F1 *string `json:"a"`
		F2 *inner  `json:"extra,omitempty"`
	}
	tests := []struct {
		text string
		want any
	}{
		{`{"z":1,"a":null}` + "\n" + `{"a":"x","z":2,"extra":{"on":true}}`, record{}},
		{`[1,2.5]`, []float64{}},
		{`[1,99999999999999999999]`, []float64{}},
		{`[0.10000000000000001]`, []float64{}},
		{`["2024-05-01T10:00:00.500Z","2024-05-01T10:00:00+00:00"]`, []time.Time{}},
		{`["2024-05-01T10:00:00.500Z","2024-05-01 10:00:00"]`, []string{}},
		{`["a","\ud800"]`, []string{}},
		{"[" + numbered(`{"%s":1}`, 20) + `,{"text":""}]`, []map[string]any{}},
		{`[1,null]`, []*int64{}},
		{`[1,"a"]`, []any{}},
		{`[[],[null]]`, [][]any{}},
		{`{}`, map[string]any{}},
		{`["2024-05-01T10:00:00+02:00"]`, []time.Time{}},
		{`["2024-05-01T10:00:00\u002B02:00"]`, []string{}},
		{`["2024-05-01T10:00:00Z","soon"]`, []string{}},
		{`{"17":{"on":true},"18":{"on":false}}`, map[string]inner{}},
		{`{"user_10410":[1],"user_22100":[2.5]}`, map[string][]float64{}},
		{`{"a,b":1,"":2,"-":3,"q\"":4}`, map[string]int64{}},
		{"{" + numbered(`"%s":1`, maxFields) + `,"last":0.5}`, map[string]float64{}},
		{"[" + numbered(`{"%s":1}`, 100) + "]", []map[string]int64{}},
	}
	for _, test := range tests {
		if got, want := declared(t, test.text), reflect.TypeOf(test.want); got != want {
			t.Errorf("%.60s: got %v, want %v", test.text, got, want)
		}
	}
	if got := declared(t, "1\n[]"); got != reflect.TypeFor[any]() {
		t.Errorf("mixed values: got %v, want any", got)
	}
	declared(t, `{"id":1,"ID":"a","größe":2,"@type":"b","first name":"c","$ref":"d","a.b:c":0,"-":1}`)
}

func TestDeclaredTypeIsBounded(t *testing.T) {
	deep := strings.Repeat(`{"a":`, 5000) + "1" + strings.Repeat("}", 5000)
	if got := strings.Count(declared(t, deep).String(), "struct"); got != maxDeclaredDepth {
		t.Errorf("deep document: %d levels, want %d", got, maxDeclaredDepth)
	}
	wide := "{" + numbered(`"%s":{`+numbered(`"%s":1`, 100)+"}", 99) + `,"last":0}`
	if got := strings.Count(declared(t, wide).String(), "json:"); got > maxDeclaredFields || got < maxDeclaredFields/2 {
		t.Errorf("wide document: %d fields, want nearly %d", got, maxDeclaredFields)
	}
}
