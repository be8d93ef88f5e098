package payload

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/brisk-go/brisk/internal/pattern"
)

func reportOf(t *testing.T, input, mask string) *Report {
	t.Helper()
	fields := &mask
	if mask == "" {
		fields = nil
	}
	r, err := Analyze(fromText(input), fields)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestPatterns(t *testing.T) {
	long := `"` + strings.Repeat("x", largePart) + `"`
	nested := func(levels int) string { return strings.Repeat("[", levels) + long + strings.Repeat("]", levels) }
	tests := []struct {
		pattern               pattern.Pattern
		fires, nearMiss, mask string
		saving                int
		places                []Place
	}{
		{
			pattern.ZeroFields,
			join(9, `{"n":0,"o":{},"id":1%d}`, "\n") + `{"n":1,"o":{"a":1},"id":1}`, join(8, `{"n":0,"id":1%d}`, "\n") + `{"n":1,"id":1}{"n":1,"id":2}`, "",
			9 * len(`"n":0,"o":{},`), []Place{{"o", 9, 63, "omitzero"}, {"n", 9, 54, "omitempty"}},
		},
		{
			pattern.ZeroFields, strings.Repeat(`{"n":0,"l":[]} {"n":null,"l":null}`, 5), strings.Repeat(`{"n":0} {"n":""}`, 5), "",
			5 * len(`"l":[],"n":null,"l":null,`), []Place{{"l", 10, 80, "omitempty"}, {"n", 5, 45, "omitempty"}},
		},
		{
			pattern.FloatDigits, `{"lat":52.520006612345678,"sum":[0.30000000000000004,1.25]}`, `{"lat":52.5200066123,"tiny":1.234567890123456e-20}`, "",
			len("612345678") + len("000000000000004"), []Place{{"sum", 2, 15, `brisk:"precision=2"`}, {"lat", 1, 9, `brisk:"precision=6"`}},
		},
		{pattern.RepeatedParse, `{"a":1} {"a":2} {"a":1} {"a":1}`, `{"a":1,"b":2} {"b":2,"a":1} {"a":2,"b":1} {"a": 1,"b":2}`, "", 14, nil},
		{
			pattern.RepeatedEncode, join(3, `{"id":%d,"menu":{"text":`+long+`}}`, "\n"), join(3, `{"menu":"%d`+long[1:]+`,"unit":"kg"}`, "\n"), "",
			2 * len(`{"text":`+long+`}`), []Place{{"menu", 2, 1046, ""}},
		},
		{pattern.UnreadFields, `{"id":1,"bio":"long"}`, `{"id":` + long + `,"bio":"long"}`, "id", len(`,"bio":"long"`), nil},
		{pattern.UnreadFields, nested(deepLevel + 1), nested(deepLevel), "", len(long), nil},
		{pattern.TextFormat, `{"temperature":21}`, `{"text":` + long + `}`, "", len(`{"temperature":21}`) - 2, nil},
	}
	for _, test := range tests {
		named := func(f Finding) bool { return f.Pattern == test.pattern.Name }
		if slices.ContainsFunc(reportOf(t, test.nearMiss, test.mask).Findings, named) {
			t.Errorf("%s fires on its near miss", test.pattern.Name)
		}
		r := reportOf(t, test.fires, test.mask)
		i := slices.IndexFunc(r.Findings, named)
		if i < 0 {
			t.Errorf("%s doesn't fire", test.pattern.Name)
		} else if f := r.Findings[i]; f.Saving != int64(test.saving) || !slices.Equal(f.Places, test.places) ||
			!strings.Contains(r.Text(0), test.pattern.Answer+" (docs/guide.md#"+test.pattern.Name+")") {
			t.Errorf("got %+v; want a saving of %d at %v", f, test.saving, test.places)
		}
	}
}

func TestBytesByField(t *testing.T) {
	r := reportOf(t, `{"id": 10,"tags":[{"k":"ab"},{"k":""}]}`+"\r\n", "")
	var got []string
	for _, f := range r.Fields {
		got = append(got, fmt.Sprint(f.Path, ":", f.Values, f.Zeros, f.OwnBytes, f.Bytes))
	}
	want := []string{"tags:1 0 15 29", "tags.k:2 1 14 14", "id:1 0 7 7", ":1 0 2 38"}
	if !slices.Equal(got, want) || r.Bytes != 39 || r.WhiteSpace != 1 || r.KeyBytes != 20 || r.Nesting != (Nesting{3, "tags", 0}) {
		t.Errorf("got %q in %+v", got, r)
	}
}

func TestRepeatsWithinARepeatCountOnce(t *testing.T) {
	part := `"` + strings.Repeat("x", largePart) + `"`
	message := "[" + join(maxPending+10, part, ",") + "]"
	r := reportOf(t, message+message, "")
	if want := int64((maxPending+9)*len(part) + len(message)); r.Repeats.PartBytes != want {
		t.Errorf("got %d; want %d", r.Repeats.PartBytes, want)
	}
}

func TestRecentSetIsBounded(t *testing.T) {
	var s recentSet
	for i := range uint64(2*remembered + 1) {
		s.add(i)
	}
	if len(s.young)+len(s.old) > 2*remembered || !s.add(remembered+1) || s.add(0) {
		t.Errorf("holds %d and %d", len(s.young), len(s.old))
	}
}

func TestFormsOfInput(t *testing.T) {
	const a, b = `{"é":1}`, `{"é":2,"x":[]}`
	want := reportOf(t, a+"\n"+b+"\n", "")
	wide, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+a+"\r\n"+b)))
	file := filepath.Join(t.TempDir(), "a.json")
	if err := os.WriteFile(file, []byte("\ufeff"+a), 0o600); err != nil {
		t.Fatal(err)
	}
	for i, samples := range []Samples{
		fromText(string(wide)),
		{Files: []string{file, "-"}, Stdin: strings.NewReader(b)},
		{Files: []string{"-"}, Stdin: strings.NewReader("[\n  " + a + ",\n  " + b + "\n]"), Each: true},
	} {
		if got, err := Analyze(samples, nil); err != nil || got.Text(0) != want.Text(0) {
			t.Errorf("form %d: got %+v, %v", i, got, err)
		}
	}
}

func TestFileThatChanges(t *testing.T) {
	file := filepath.Join(t.TempDir(), "log")
	for second, fails := range map[string]bool{`{"a":1}{"b":`: false, `{"b":1}`: true, `{"a":[]`: true, `{"a":`: true} {
		set := newSampleSet(Samples{Files: []string{file}}, true)
		if err := os.WriteFile(file, []byte(`{"a":1}`), 0o600); err != nil {
			t.Fatal(err)
		}
		in, err := infer(set, maxShapes)
		if err != nil || os.WriteFile(file, []byte(second), 0o600) != nil {
			t.Fatal(err)
		}
		if _, err := in.measure(set, in.typeOfMessages(), nil, new(repeatFinder)); (err != nil) != fails {
			t.Errorf("%s: got %v", second, err)
		}
	}
}

func TestErrors(t *testing.T) {
	for _, test := range []struct{ input, mask, want string }{
		{"{}\n{\"a\":1,}", "*", "standard input:2:7: a trailing comma"},
		{"{\"a\":\"\xe9\"}", "*", `standard input:1:6: at "/a": the string is not UTF-8`},
		{" \n", "*", "standard input: has no messages"},
		{"```json\n{}\n```", "*", "Markdown fence"},
		{"\x1f\x8b", "*", "gzip -dc"},
		{strings.Repeat("[", 10001), "*", "deeper than 10000"},
		{`{"a":{"b":1}}`, "a.c", `unknown field "a.c"`},
		{`{"a":{"b":1}}`, "A", `unknown field "A"`},
		{`{"a":{"b":1}}`, "a,a.b.c", `unknown field "a.b.c"`},
		{`{"a":{"b":1}}`, "a,", "a name is empty"},
		{`[1]`, "a", "no fields"},
		{`{"a":{"a":null}}`, strings.Repeat("a.", 100) + "a", "more than 100 names"},
	} {
		if _, err := Analyze(fromText(test.input), &test.mask); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q with %.40q: got %v; want %q", test.input, test.mask, err, test.want)
		}
	}
}
