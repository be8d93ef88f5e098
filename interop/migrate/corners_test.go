package migrate_test

import (
	"fmt"
	"go/build"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// libraries has, for each peer, its import and the value whose Marshal and the like are called.
var libraries = map[string]struct{ spec, api string }{
	"goccy":    {`goccy "github.com/goccy/go-json"`, "goccy"},
	"jsoniter": {`jsoniter "github.com/json-iterator/go"`, "jsoniter.ConfigCompatibleWithStandardLibrary"},
	"sonic":    {`"github.com/bytedance/sonic"`, "sonic.ConfigStd"},
}

// A probe is the body of a function that returns what a library, API, writes or reads.
type probe struct {
	corner string // that keeps the import; "" if all three must be swapped
	peers  string // those that differ from encoding/json on it
	body   string
}

func writes(value string) string { return "return text(API.Marshal(" + value + "))" }

func reads(input, target string) string {
	return fmt.Sprintf("v := %s; err := API.Unmarshal([]byte(%q), v); return fmt.Sprintf(`%%#v %%t`, *v, err == nil)", target, input)
}

func tagged(typ, tag, value string) string {
	return fmt.Sprintf("struct{ X %s `json:%q`; Y int }{X: %s}", typ, tag, value)
}

// beforeGo127 is for a corner in which Go 1.27's encoding/json has come to agree with the peers.
func beforeGo127(peers string) string {
	if slices.Contains(build.Default.ReleaseTags, "go1.27") {
		return ""
	}
	return peers
}

var probes = []probe{
	{"", "", writes("&struct{ N int; B []bool; M map[int]uint8 }{1, []bool{true}, map[int]uint8{10: 1, 9: 2}}")},
	{"", "", reads(`{"n":1,"B":[true,null],"Z":{}}`, "new(struct{ N int; B []bool })")},

	{"pointer-methods", "jsoniter", writes("struct{ Password secret }{7}")},
	{"pointer-methods", "jsoniter", writes("&map[int]secret{1: 7}")},
	{"pointer-methods", "goccy jsoniter", writes("[1]secret{7}")},
	{"pointer-methods", "jsoniter", writes("&" + tagged("secret", ",omitempty", "0"))},
	{"pointer-methods", "jsoniter", writes("box[secret]{7}")},
	{"omitzero", "jsoniter", writes(tagged("int", ",omitzero", "0"))},
	{"escapes", "jsoniter sonic", writes(`"\b"`)},
	{"escapes", "jsoniter sonic", writes(`map[string]int{"\f": 1}`)},
	{"floats", "jsoniter", writes("1e-7")},
	{"floats", "sonic", writes(tagged("float64", ",omitempty", "minusZero"))},
	{"floats", "goccy sonic", reads("1.00000017881393432617187499", "new(float32)")},
	{"floats", "goccy", reads("3.4028235e38", "new(float32)")},
	{"floats", "sonic", reads("[-0]", "new([]float64)")},
	{"raw", "jsoniter", writes(`raw("[ 1 ]")`)},
	{"raw", "jsoniter", writes("Spaced{}")},
	{"raw", "jsoniter", writes(`number("x")`)},
	{"raw", "jsoniter", reads(`"x"`, "new(number)")},
	{"raw", "jsoniter", reads(`{"X":null}`, "new(struct{ X raw })")},
	{"quoted", "jsoniter", writes(tagged("*int", ",string", "nil"))},
	{"quoted", "jsoniter", writes(tagged("[]int", ",string", "[]int{1}"))},
	{"quoted", "sonic", writes(tagged("string", ",string", `"<"`))},
	{"map-keys", "jsoniter", writes(`map[word]int{"a": 1}`)},
	{"map-keys", "jsoniter sonic", reads(`{"01":1}`, "new(map[int]int)")},
	{"embedding", "goccy", writes("&struct{ Spaced; Other }{}")},
	{"embedding", beforeGo127("goccy jsoniter sonic"), reads(`{"X":{"Z":1}}`, "new(struct{ X struct{ Counter; Z int } })")},
	{"embedding", "jsoniter sonic", "return fmt.Sprint(API.Unmarshal([]byte(`{\"A\":1}`), new(struct{ *pair })) == nil)"},
	{"names", "jsoniter", writes(tagged("int", "Y", "1"))},
	{"names", "jsoniter", writes(tagged("int", "<", "1"))},
	{"names", "jsoniter", reads(`{"ſ":1}`, "new(struct{ S, É int })")},
	{"utf8", "jsoniter", reads("\"\xff\"", "new(string)")},
	{"utf8", "jsoniter", reads("\"\xff\"", "new(any)")},
	{"null", "jsoniter", reads(`{"X":null}`, "new(struct{ X word })")},
	{"reuse", "jsoniter", reads("null", `new("default")`)},
	{"reuse", "jsoniter", reads("[1]", "&[2]int{7, 7}")},
	{"reuse", "goccy", reads("null", "&[]byte{7}")},
	{"reuse", "sonic", reads(`{"a":{"A":5}}`, `&map[string]pair{"a": {1, 2}}`)},
	{"partial", "goccy jsoniter sonic", "var v pair; _ = API.Unmarshal([]byte(`{\"A\":1,`), &v); return fmt.Sprint(v)"},
	{"indent", "jsoniter", `return text(API.MarshalIndent(map[int]int{}, "", " "))`},
	{"streams", "jsoniter", `return fmt.Sprint(API.NewDecoder(stream(" ")).Decode(new(pair)) == eof)`},
	{"streams", "sonic", `return fmt.Sprint(API.NewDecoder(stream("{")).Decode(new(pair)) == eof)`},
	{"valid", "jsoniter", `return fmt.Sprint(API.Valid([]byte("{} x")))`},
	{"valid", "sonic", "return fmt.Sprint(API.Valid([]byte(`\"\\x\"`)))"},
}

// TestCorners runs each probe on each real library before and after a migration. Nothing may change,
// and with the corners accepted, the probes that are said to differ must.
func TestCorners(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	brisk := filepath.Join(t.TempDir(), "brisk.exe")
	run(t, root, "go", "build", "-o", brisk, "./cmd/brisk")
	dir := probeModule(t, root)
	results := func() map[string]string {
		out, _ := run(t, dir, "go", "run", ".")
		found := map[string]string{}
		for line := range strings.Lines(out) {
			name, result, _ := strings.Cut(strings.TrimSpace(line), " ")
			found[name] = result
		}
		return found
	}

	before := results()
	swapped, reasons := run(t, dir, brisk, "migrate", "--write")
	after := results()
	var corners []string
	for _, p := range probes[2:] {
		corners = append(corners, p.corner)
	}
	run(t, dir, brisk, "migrate", "--write", "--accept", strings.Join(corners, ","))
	accepted := results()

	for i, p := range probes {
		for peer := range libraries {
			name := fmt.Sprintf("%s%02d.go", peer, i)
			named := slices.ContainsFunc(strings.Split(reasons, "\n"), func(line string) bool {
				return strings.HasPrefix(line, name) && strings.Contains(line, "["+p.corner+"]")
			})
			switch differs := strings.Contains(p.peers, peer); {
			case before[name] == "" || after[name] != before[name]:
				t.Errorf("%s, %s: the migration changes %s to %s", peer, p.body, before[name], after[name])
			case p.corner == "" && !strings.Contains(swapped, name):
				t.Errorf("%s, %s: it stays", peer, p.body)
			case differs && accepted[name] == before[name]:
				t.Errorf("%s, %s: it gives %s, as encoding/json does", peer, p.body, before[name])
			case differs && !named:
				t.Errorf("%s, %s: no reason names %s", peer, p.body, p.corner)
			}
		}
	}
}

// probeModule writes a program with a file for each probe and library. It requires what this module does.
func probeModule(t *testing.T, root string) string {
	dir := t.TempDir()
	write := func(name, text string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, from := range map[string]string{"go.mod": "../go.mod", "go.sum": "../go.sum", "main.go": "testdata/corners/main.go"} {
		text, err := os.ReadFile(from)
		if err != nil {
			t.Fatal(err)
		}
		write(name, strings.ReplaceAll(string(text), "=> ..", "=> "+filepath.ToSlash(root)))
	}
	run(t, dir, "go", "mod", "edit", "-module", "example.com/probes")
	for i, p := range probes {
		for peer, l := range libraries {
			name := fmt.Sprintf("%s%02d.go", peer, i)
			write(name, fmt.Sprintf("package main\n\nimport (\n\"fmt\"\n%s\n)\n\nfunc init() { fmt.Println(%q, quote(func() string { %s }())) }\n",
				l.spec, name, strings.ReplaceAll(p.body, "API", l.api)))
		}
	}
	return dir
}
