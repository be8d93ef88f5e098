package proto

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExport(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	p, err := Load("./testdata/names")
	if err != nil {
		t.Fatal(err)
	}
	file, err := p.Export([]string{"Root", "Leaf", "Root"}, "shop.v1")
	if err != nil {
		t.Fatal(err)
	}
	if want, err := os.ReadFile("testdata/names.proto"); err != nil || file.Text != string(want) {
		t.Errorf("%v; got\n%s", err, file.Text)
	}
	if findings, err := file.Check("testdata/names.proto"); err != nil || len(findings) > 0 {
		t.Errorf("the file differs from itself: %v, %v", findings, err)
	}
}

// export checks source, in which ' stands for `, and exports its type M.
func export(t *testing.T, source, protoPackage string) (*File, error) {
	t.Helper()
	positions := token.NewFileSet()
	syntax, err := parser.ParseFile(positions, "p.go", "package p\n"+strings.ReplaceAll(source, "'", "`"), parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	checked, err := new(types.Config).Check("p", positions, []*ast.File{syntax}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return newPackage(checked, []*ast.File{syntax}).Export([]string{"M"}, protoPackage)
}

func TestExportErrors(t *testing.T) {
	for source, want := range map[string]string{
		`var M int`:                                    "has no type M",
		`type M []int`:                                 "not a message",
		`type M[T any] struct{}`:                       "is generic",
		`type M struct{ A int }`:                       "field p.M.A: it needs a number",
		`type M struct{ a, b int32 }`:                  "only unexported fields",
		`type M struct{ A, B int 'proto:"1"' }`:        "field p.M.B: the number 1 is taken by p.M.A",
		`type M struct{ A int 'proto:"1,text"' }`:      "text needs a type",
		`type M struct{ C chan int 'proto:"1"' }`:      "no form",
		`type M struct{}; func (*M) ProtoMessage() {}`: "official runtime",
		`type M struct{ E E 'proto:"1,enum"' }; type E int64; const Big E = 1 << 31`: "Big of the enum p.E",
	} {
		if _, err := export(t, source, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", source, err, want)
		}
	}
	if _, err := export(t, `type M struct{}`, "a-b"); err == nil {
		t.Error("a bad name for the package passed")
	}
}

func TestExportOfText(t *testing.T) {
	file, err := export(t, `
		type M struct {
			Price   Decimal         'proto:"1"'
			Tip     *Wrapped        'proto:"2"'
			ID      UUID            'proto:"3"'
			Parent  UUID            'proto:"4,text"'
			Rates   map[UUID]Decimal 'proto:"5"'
			Levels  []Level         'proto:"6,text"'
		}
		type Decimal struct{ digits string }
		func (Decimal) MarshalText() ([]byte, error) { return nil, nil }
		func (*Decimal) UnmarshalText([]byte) error { return nil }
		type Wrapped struct{ Decimal }
		type UUID [16]byte
		func (UUID) MarshalText() ([]byte, error) { return nil, nil }
		func (*UUID) UnmarshalText([]byte) error { return nil }
		type Level int8 // which may be registered
		const Low Level = 1`, "")
	const want = `message M {
  string price = 1; // values are the text of p.Decimal
  optional string tip = 2; // values are the text of p.Wrapped
  bytes id = 3; // values of 16 bytes
  string parent = 4; // values are the text of p.UUID
  map<string, string> rates = 5; // keys are the text of p.UUID, values are the text of p.Decimal
  repeated string levels = 6; // values are the text of p.Level
}
`
	if err != nil {
		t.Fatal(err)
	} else if !strings.HasSuffix(file.Text, want) {
		t.Errorf("got\n%s", file.Text)
	}
}

func TestAPackageMayHaveGoogleInItsName(t *testing.T) {
	for _, name := range []string{"google", "acme.google", "acme.google.v1"} {
		if _, err := export(t, `type M struct{ V any 'proto:"1"' }`, name); err != nil {
			t.Error(err)
		}
	}
}

func TestCheck(t *testing.T) {
	const declarations = `
		type Renamed struct { N int32 'proto:"1"'; Again *Renamed 'proto:"2"' }
		type E int32
		const (ENone E = iota; EAlpha; EBeta)
		type Wide int
		const (WideAlpha Wide = iota + 1; WideBeta)`
	const enumField = "E e = 1; enum E { E_NONE = 0; "
	tests := []struct {
		old, now string // the bodies of M
		want     string // the findings, each of which breaks the wire unless it starts with a ?
	}{
		{`int32 a = 1;`, `Renamed int32 'proto:"1"'; New string 'proto:"2"'`, "?M.a: it is now named renamed"},
		{`repeated int32 a = 1 [packed=false]; string b = 2;`, `A []int32 'proto:"1"'; B *string 'proto:"2"'`, ""},
		{`int32 a = 1;`, `A string 'proto:"2"'; _ int 'proto:"reserved=1"'`, ""},
		{`int32 a = 1;`, `A E 'proto:"1"'`, ""},
		{`int32 a = 1;`, `A *int32 'proto:"1,oneof=o"'; B *bool 'proto:"2,oneof=o"'`, ""},
		{`reserved 2 to 5;`, `_ int 'proto:"reserved=4-9,1-3"'`, ""},
		{`Old a = 1; message Old { int32 n = 1; Old again = 2; }`, `A Renamed 'proto:"1"'`, ""},
		{`int32 a = 1;`, `A int64 'proto:"1"'`, "?M.a: its type has grown from int32 to int64"},
		{`int32 a = 1;`, ``, "M.a: it is gone"},
		{`int32 a = 1; int32 b = 2;`, `A int32 'proto:"2"'; B int32 'proto:"1"'`, "M.a: its number has changed from 1 to 2|M.b: its number"},
		{`int64 a = 1;`, `A int32 'proto:"1"'`, "M.a: its type has changed from int64 to int32"},
		{`int32 a = 1;`, `A int32 'proto:"1,zigzag"'`, "M.a: its type has changed from int32 to sint32"},
		{`int32 a = 1;`, `A uint32 'proto:"1"'`, "M.a: its type has changed"},
		{`float a = 1;`, `A float64 'proto:"1"'`, "M.a: its type has changed"},
		{`bytes a = 1;`, `A string 'proto:"1"'`, "M.a: its type has changed"},
		{`int32 a = 1;`, `A []int32 'proto:"1"'`, "M.a: its type has changed from int32 to repeated int32"},
		{`map<string, bool> a = 1;`, `A map[int]bool 'proto:"1"'`, "M.a: in its keys, its type has changed from string to int64"},
		{`repeated string a = 1;`, `A map[string]any 'proto:"1"'`, "M.a: its type has changed from repeated string to map<string, Value>"},
		{`google.protobuf.Timestamp a = 1;`, `A any 'proto:"1"'`, "M.a: its type has changed from Timestamp to Value"},
		{`google.protobuf.Timestamp a = 1;`, `A Renamed 'proto:"1"'`, "M.a: its type has changed from Timestamp to Renamed"},
		{`Old a = 1; message Old { string n = 1; }`, `A []Renamed 'proto:"2"'; B Renamed 'proto:"1"'`, "M.a: its number has changed"},
		{`Old a = 1; message Old { string n = 1; }`, `A Renamed 'proto:"1"'`, "M.Old.n: its type has changed from string to int32"},
		{`reserved 1;`, `A int 'proto:"1"'`, "M: the new field a takes the reserved number 1"},
		{`reserved 2 to 5;`, `_ int 'proto:"reserved=2-3,5"'`, "M: the number 4 is no longer reserved"},
		{`bool a = 1; bool b = 2;`, `A *bool 'proto:"1,oneof=o"'; B *bool 'proto:"2,oneof=o"'`, "M.b: it now shares a oneof with a"},
		{`oneof o { bool a = 1; bool b = 2; }`, `A *bool 'proto:"1"'; B *bool 'proto:"2"'`, "M.b: it no longer shares a oneof with a"},
		{enumField + `E_BETA = 1; }`, `E E 'proto:"1"'`, "M.E_BETA: its number has changed from 1 to 2"},
		{enumField + `reserved 2; }`, `E E 'proto:"1"'`, "M.E: the new value E_BETA takes the reserved number 2"},
		{enumField + `E_C = 3; }`, `E E 'proto:"1"'`, "?M.E_C: it is gone"},
		{enumField + `E_FIRST = 1; }`, `E E 'proto:"1"'`, "?M.E_FIRST: it is now named E_ALPHA"},
		{enumField + `E_BETA = 1; }`, `E Wide 'proto:"1"'`, "?M.e: its type has grown|M.E_BETA: its number has changed from 1 to 2"},
		{enumField + `reserved 2; }`, `E Wide 'proto:"1"'`, "?M.e: its type has grown|M.E: the new value BETA takes the reserved number 2"},
		{`int64 e = 1;`, `E Wide 'proto:"1"'`, "?M.e: the file doesn't list its constants"},
		{`} message Other {`, ``, "?Other: no struct matches it"},
	}
	path := filepath.Join(t.TempDir(), "old.proto")
	for _, test := range tests {
		old := "syntax = \"proto3\"; package old; import \"google/protobuf/timestamp.proto\";\nmessage M { " + test.old + " }"
		file, err := export(t, "type M struct { "+test.now+" }"+declarations, "")
		if err = cmp.Or(err, os.WriteFile(path, []byte(old), 0o600)); err != nil {
			t.Fatal(err)
		}
		findings, err := file.Check(path)
		want := strings.FieldsFunc(test.want, func(r rune) bool { return r == '|' })
		ok := err == nil && len(findings) == len(want)
		for i := 0; ok && i < len(want); i++ {
			text, isNote := strings.CutPrefix(want[i], "?")
			ok = strings.HasPrefix(findings[i].Text, text) && findings[i].Breaks != isNote && strings.HasPrefix(findings[i].Position, path+":2:")
		}
		if !ok {
			t.Errorf("from %s to %s: got %v, %v; want %q", test.old, test.now, findings, err, want)
		}
	}
}

// Each change is from a file that was exported, so what the .proto types can't say must survive in it.
func TestCheckBetweenStructs(t *testing.T) {
	const declarations = `
		type Small uint8; const SmallOne Small = 1
		type Wide int32; const WideOne Wide = 1
		type Pair struct { Key string 'proto:"1"'; Value int32 'proto:"2"' }`
	const same, grows, breaks = "", "note", "break"
	tests := []struct{ old, now, forth, back string }{ // a type, and the options of its tag
		{"int16", "int32", grows, breaks},
		{"int8", "int16", grows, breaks},
		{"uint8", "int16", grows, breaks},
		{"int8", "uint8", breaks, breaks},
		{"int32", "uint64", breaks, breaks},
		{"uint32", "int", grows, breaks},
		{"int", "int64", same, same},
		{"int", "int,enum", breaks, grows},
		{"uint,enum", "int,enum", grows, breaks},
		{"bool", "Small", grows, breaks},
		{"uint8", "Small", same, same},
		{"Small", "Wide", grows, breaks},
		{"int32", "Wide", same, same},
		{"int16,zigzag", "int,zigzag", grows, breaks},
		{"int16,fixed", "int32,fixed", grows, breaks},
		{"int32,fixed", "int64,fixed", breaks, breaks},
		{"uint32,fixed", "float32", breaks, breaks},
		{"[16]byte", "[20]byte", breaks, breaks},
		{"[16]byte", "*[16]byte", same, same},
		{"[16]byte", "[]byte", grows, breaks},
		{"string", "[16]byte", breaks, breaks},
		{"string", "[]byte", grows, breaks},
		{"Pair", "[]byte", grows, breaks},
		{"Pair", "string", breaks, breaks},
		{"[]int16", "[]int32,unpacked", grows, breaks},
		{"*int8,oneof=o", "*int16,oneof=o", grows, breaks},
		{"map[int8]int16", "map[int16]int16", grows, breaks},
		{"map[int8][2]byte", "map[int8][3]byte", breaks, breaks},
		{"[]Pair", "map[string]int32", breaks, same},
		{"map[int]bool", "map[int]bool,key=zigzag", breaks, breaks},
	}
	path := filepath.Join(t.TempDir(), "old.proto")
	exported := func(field string) *File {
		typ, options, _ := strings.Cut(field, ",")
		tag := strings.TrimSuffix("1,"+options, ",")
		file, err := export(t, "type M struct {\nA "+typ+` 'proto:"`+tag+`"'`+"\n// values from 0 to 0\nB int16 'proto:\"2\"' }"+declarations, "")
		if err != nil {
			t.Fatal(err)
		}
		return file
	}
	check := func(old, now *File, want, name string) {
		if err := os.WriteFile(path, []byte(old.Text), 0o600); err != nil {
			t.Fatal(err)
		}
		findings, err := now.Check(path)
		got := same
		for _, f := range findings {
			if f.Breaks {
				got = breaks
			} else if strings.HasPrefix(f.Text, "M.a: ") {
				got = cmp.Or(got, grows)
			}
		}
		if err != nil || got != want {
			t.Errorf("%s: got %v, %v; want %q", name, findings, err, want)
		}
	}
	for _, test := range tests {
		old, now := exported(test.old), exported(test.now)
		check(old, now, test.forth, test.old+" to "+test.now)
		check(now, old, test.back, test.now+" to "+test.old)
	}
}

func TestCheckOfConstantsOutsideEnums(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.proto")
	for _, test := range []struct{ underlying, field, old, now, want string }{
		{"int", "S", "SOpen S = iota; SShut", "SOpen S = iota; SShut; SLost", ""},
		{"int", "S", "SOpen S = iota; SShut", "SOpen S = iota; SNew; SShut", "M.a: the constant SHUT has changed from 1 to 2"},
		{"int", "[]S", "SOpen S = -1", "SOpen S = 1", "M.a: the constant OPEN has changed from -1 to 1"},
		{"uint64", "*S", "Top S = 1 << 63", "Top S = 1 << 62", "M.a: the constant TOP has changed from 9223372036854775808 to 4611686018427387904"},
		{"int32", "map[S]bool", "Open S = 1", "Open S = 2", "M.a: in its keys, the constant OPEN has changed from 1 to 2"},
		{"int", "map[bool]S", "Open S = 1", "Open S = 2", "M.a: in its values, the constant OPEN has changed from 1 to 2"},
		{"string", "S", `Open S = "a\nb"`, `Open S = "b"`, `M.a: the constant OPEN has changed from "a\nb" to "b"`},
		{"int", "S", "Open S = 1", "Paid S = 1", "?M.a: the constant OPEN is now named PAID; that is safe only if 1 means the same"},
		{"int", "S", "Open S = 1; Paid S = 2", "Open S = 1", "?M.a: the constant PAID is gone; don't give 2 another meaning"},
	} {
		exported := func(constants string) *File {
			file, err := export(t, "type M struct {\n// A comment.\nA "+test.field+` 'proto:"1"' }; type S `+test.underlying+"; const ("+constants+")", "")
			if err != nil {
				t.Fatal(err)
			}
			return file
		}
		for _, lineEnd := range []string{"\n", "\r\n"} {
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(exported(test.old).Text, "\n", lineEnd)), 0o600); err != nil {
				t.Fatal(err)
			}
			findings, err := exported(test.now).Check(path)
			got := ""
			for _, f := range findings {
				got += map[bool]string{false: "?"}[f.Breaks] + f.Text
			}
			if err != nil || got != test.want {
				t.Errorf("%+v: got %q, %v", test, got, err)
			}
		}
	}
}

func TestCheckReplaceable(t *testing.T) {
	exported, err := os.ReadFile("testdata/names.proto")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "api.proto")
	for text, want := range map[string]string{
		"\n":                                           "",
		string(exported):                               "",
		string(exported) + "<<<<<<< ours\n":            "",
		`syntax = "proto3"; message M {}`:              "was not written by brisk proto",
		generatedLine + "\nservice S {}":               "api.proto:2:1: the service S",
		generatedLine + "\noption go_package = \"a\";": "the option go_package",
		generatedLine + "\nmessage M { int32 a = 1 [(rules).min = 1]; }": "the option (rules).min",
		generatedLine + "\nextend M { int32 a = 1; }":                    "an extension",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := CheckReplaceable(path); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v; want %q", text, err, want)
		}
	}
}

func TestCheckOfProto2(t *testing.T) {
	tests := []struct{ old, now, want string }{
		{`optional int32 a = 1 [default = 5];`, `A int32 'proto:"1"'`, "take that for 5"},
		{`optional bytes a = 1 [default = "x"];`, `A []byte 'proto:"1"'`, "use a pointer"},
		{`optional E a = 1; enum E { ONE = 1; }`, `A int32 'proto:"1"'`, "take that for 1"},
		{`optional int32 a = 1 [default = 5];`, `A *int32 'proto:"1"'`, ""},
		{`optional bytes a = 1 [default = ""]; optional string b = 2;`, `A []byte 'proto:"1"'; B string 'proto:"2"'`, ""},
		{`extensions 100 to 199;`, `A int32 'proto:"100"'`, "kept for extensions"},
		{`optional group G = 1 {}`, `G struct{} 'proto:"1"'`, "its type has changed from group"},
	}
	path := filepath.Join(t.TempDir(), "old.proto")
	for _, test := range tests {
		file, err := export(t, "type M struct { "+test.now+" }", "")
		if err = cmp.Or(err, os.WriteFile(path, []byte(`syntax = "proto2"; message M { `+test.old+" }"), 0o600)); err != nil {
			t.Fatal(err)
		}
		findings, err := file.Check(path)
		if err != nil || len(findings) != min(len(test.want), 1) || test.want != "" && (!findings[0].Breaks || !strings.Contains(findings[0].Text, test.want)) {
			t.Errorf("from %s to %s: got %v, %v; want %q", test.old, test.now, findings, err, test.want)
		}
	}
}

func TestCheckReadsFiles(t *testing.T) {
	file, err := export(t, `type M struct { A struct{ N bool 'proto:"1"' } 'proto:"1"'; B int32 'proto:"2"' }`, "")
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	for name, text := range map[string]string{
		"part.proto":   `syntax = "proto3"; message Part { string n = 1; }`,
		"whole.proto":  `syntax = "proto2"; import "part.proto"; message M { optional Part a = 1; required int32 b = 2; }`,
		"broken.proto": "syntax = \"proto3\";\nmessage {",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	findings, err := file.Check(filepath.Join(folder, "whole.proto"))
	if err != nil || len(findings) != 2 || findings[0].Position != "part.proto:1:35" || !strings.Contains(findings[1].Text, "required") {
		t.Errorf("got %v, %v", findings, err)
	}
	for name, want := range map[string]string{"part.proto": "nothing to compare", "broken.proto": "broken.proto:2:9", "missing.proto": "missing.proto"} {
		if _, err := file.Check(filepath.Join(folder, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v; want %q", name, err, want)
		}
	}
}
