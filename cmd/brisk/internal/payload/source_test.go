package payload

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func fromText(text string) Samples {
	return Samples{Files: []string{"-"}, Stdin: strings.NewReader(text)}
}

// join returns n pieces, each made by a format from its index.
func join(n int, format, separator string) string {
	pieces := make([]string, n)
	for i := range pieces {
		pieces[i] = fmt.Sprintf(format+"%.0[2]s", i, "")
	}
	return strings.Join(pieces, separator)
}

// letters spells the digits of a text as letters, to make keys that look like names.
var letters = strings.NewReplacer("0", "a", "1", "b", "2", "c", "3", "d", "4", "e", "5", "f", "6", "g", "7", "h", "8", "i", "9", "j").Replace

var (
	tagsAndComments = regexp.MustCompile("`.*| // .*|(?m:^//.*)")
	typeCases       = []struct{ input, want string }{
		{`{"a":1,"b":"x","c":true,"d":1.5}`, "Message struct { A int64 B string C bool D float64 }"},
		{`{"a":1,"b":0,"c":null,"d":null,"e":{"x":1},"f":[]} {"c":1,"d":1} {"c":2}`,
			"Message struct { A int64 B *int64 C *int64 D brisk.Optional[int64] E *E F []any } type E struct { X int64 }"},
		{`{"t":"0001-01-01T00:00:00Z"} {}`, "Message struct { T brisk.Optional[time.Time] }"},
		{`[9223372036854775807,-9223372036854775808]`, "Message []int64"},
		{`[0,18446744073709551615]`, "Message []uint64"},
		{`[-1,18446744073709551615]`, "Message []json.Number"},
		{`[18446744073709551616]`, "Message []json.Number"},
		{`[0.5,9007199254740992,1.0,1e3,-0]`, "Message []float64"},
		{`[0.5,9007199254740993]`, "Message []json.Number"},
		{`[0.10000000000000001]`, "Message []json.Number"},
		{`[1e-400]`, "Message []json.Number"},
		{`["2024-01-02T03:04:05.5+01:00",null]`, "Message []*time.Time"},
		{`["2024-01-02T03:04:05.500Z"]`, "Message []string"},
		{`["2024-01-02T03:04:05+00:00"]`, "Message []string"},
		{`"2024-01-02T03:04:05Z"`, "Message = time.Time"},
		{`[1,"a"]`, "Message []json.RawMessage"},
		{`["\ud800"]`, "Message []json.RawMessage"},
		{`{"a":{},"b":null}`, "Message struct { A map[string]any B any }"},
		{`null {"a":1}`, "Message = *Item type Item struct { A int64 }"},
		{`{"a":{"x":1},"a":{"y":1},"b":1,"b":2}`, "Message struct { A json.RawMessage B int64 }"},
		{`{"id":1,"ID":2,"user_ids":3,"HTTPServerUrl":4,"2fa":5,"名":6,"$":7,"ip4":8,"IP4":9}`,
			"Message struct { ID int64 ID2 int64 UserIDs int64 HTTPServerURL int64 X2fa int64 X名 int64 Field int64 IP4 int64 IP4_2 int64 }"},
		{`{"a,b":1,"c":2}`, "Message map[string]int64"},
		{`{"":1,"c":"x"}`, "Message map[string]json.RawMessage"},
		{`{"entries":{"17":{"a":1},"18":{"b":1}}}`, "Message struct { Entries map[string]Entry } type Entry struct { A int64 B int64 }"},
		{`{"550e8400-e29b-41d4-a716-446655440000":1}`, "Message map[string]int64"},
		{letters(join(8, `{"k%d":true}`, " ")), "Message map[string]bool"},
		{`{"sha256":"a","p99":"b","line1":"c"}`, "Message struct { SHA256 string P99 string Line1 string }"},
		{`{"from":{"x":1,"y":2},"to":{"y":1,"x":2}}`, "Message struct { From From To From } type From struct { X int64 Y int64 }"},
		{`{"vertices":[{"x":1}]}`, "Message struct { Vertices []Vertex } type Vertex struct { X int64 }"},
		{`{"message":{"a":1}}`, "Message struct { Message Message2 } type Message2 struct { A int64 }"},
		{`{"n":1,"kids":[{"n":2,"kids":[{"n":3}]}]}`, "Message struct { N int64 Kids []Message }"},
		{`{"n":1,"next":{"n":2,"next":null}} {"n":3}`, "Message struct { N int64 Next brisk.Optional[*Message] }"},
		{`{"id":1,"name":"a","owner":{"id":2,"name":"b"}}`, "Message struct { ID int64 Name string Owner Owner } type Owner struct { ID int64 Name string }"},
		{strings.Repeat(`{"n":1,"next":`, 300) + "true" + strings.Repeat("}", 300), "Message struct { N int64 Next json.RawMessage }"},
		{`{"data":{"data":{"x":1}}}`, "Message struct { Data Data } type Data struct { Data Data2 } type Data2 struct { X int64 }"},
	}
)

func TestGoTypes(t *testing.T) {
	for _, test := range typeCases {
		source, _, err := Go(fromText(test.input), "p", "Message")
		_, got, _ := strings.Cut(strings.Join(strings.Fields(tagsAndComments.ReplaceAllString(string(source), "")), " "), "type ")
		if err != nil || got != test.want {
			t.Errorf("%s:\ngot  %s, %v\nwant %s", test.input, got, err, test.want)
		}
	}
}

func TestGoFile(t *testing.T) {
	source, notes, err := Go(fromText(`{"-":1,"at":null,"x":{"a\n\u001b*/\u202e`+"`"+`":1},"n":1,"n":2} {"-":2,"x":{}} {"-":3,"at":"2024-01-02T03:04:05Z","x":{}}`), "api", "Order")
	want := strings.ReplaceAll(`package api

import (
	"time"

	"github.com/brisk-go/brisk"
)

// Order holds one message.
type Order struct {
	Field int64                     ~json:"-,"~
	At    brisk.Optional[time.Time] ~json:"at,omitzero"~
	X     map[string]int64          ~json:"x"~          // a struct tag can't spell the key "a\n\x1b*/\u202e~"
	N     int64                     ~json:"n,omitzero"~ // the key is repeated in some objects, and the last value counts
}
`, "~", "`")
	if err != nil || string(source) != want || len(notes) != 1 || !strings.Contains(notes[0], `"n" more than once`) {
		t.Errorf("got %s, %q, %v", source, notes, err)
	}
}

func TestSurprisesAreExplained(t *testing.T) {
	for input, want := range map[string]string{
		`{"at":"2024-01-02 03:04:05"}`:       "would not write every value back",
		`{"at":"2024-01-02T03:04:05+00:00"}`: "would not write every value back",
		`{"a":1} {"a":"n/a"}`:                "// number or string",
		`[{"a":1},{"a":2}]`:                  "--each",
	} {
		source, notes, err := Go(fromText(input), "p", "Message")
		if got := fmt.Sprint(string(source), notes, err); !strings.Contains(got, want) {
			t.Errorf("%s: got %s; want %q", input, got, want)
		}
	}
}

func TestWideRecordsAreNoMaps(t *testing.T) {
	record := "{" + join(150, `"column%d":""`, ",") + "}"
	for input, want := range map[string]string{record: "map[string]string", record + record: "Column149 "} {
		if source, _, err := Go(fromText(input), "p", "Message"); !strings.Contains(string(source), want) {
			t.Errorf("got %s, %v; want %q", source, err, want)
		}
	}
}

func TestShapesStayWithinTheBudget(t *testing.T) {
	const budget = 200
	var tree func(depth int) string
	tree = func(depth int) string {
		if depth == 0 {
			return "true"
		}
		return letters(fmt.Sprintf(`{"l%d":%s,"r%[1]d":%[2]s}`, depth, tree(depth-1)))
	}
	for _, test := range []struct {
		input  string
		coarse bool
	}{
		{letters(join(3000, `{"k%d":{"j%[1]d":true}}`, "\n")), false},
		{strings.Repeat(`{"next":`, 3000) + "null" + strings.Repeat("}", 3000), false},
		{tree(10), true},
	} {
		in, err := infer(newSampleSet(fromText(test.input), false), budget)
		if err != nil {
			t.Fatal(err)
		}
		reached := map[*shape]bool{}
		for queue := []*place{in.root}; len(queue) > 0; queue = queue[1:] {
			if s := queue[0].shape(); !reached[s] {
				reached[s], queue = true, append(queue, s.children()...)
			}
		}
		if len(reached) > budget+1 || in.coarse != test.coarse {
			t.Errorf("%.40s: %d shapes, coarse %t", test.input, len(reached), in.coarse)
		}
	}
}
