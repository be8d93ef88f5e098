package convert

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/brisk-go/brisk/cmd/brisk/internal/tokens"
	"github.com/brisk-go/brisk/internal/base/charset"
	"github.com/brisk-go/brisk/internal/csv/csvfile"
)

func convert(input string, o Options) (string, error) {
	var out strings.Builder
	_, err := Run(&out, strings.NewReader(input), o)
	return out.String(), err
}

func mustConvert(t *testing.T, input string, o Options) string {
	t.Helper()
	out, err := convert(input, o)
	if err != nil {
		t.Fatalf("%.200q from %q to %s: %v", input, o.From, o.To, err)
	}
	return out
}

// packed returns the bytes that text spells in hexadecimal.
func packed(text string) string {
	data, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		panic(err)
	}
	return string(data)
}

func inUTF16(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune(text)))
	return string(data)
}

func inUTF32(order binary.ByteOrder, text string) string {
	data, _ := binary.Append(nil, order, []rune(text))
	return string(data)
}

func gzipped(text string) string {
	var b strings.Builder
	z := gzip.NewWriter(&b)
	if _, err := io.WriteString(z, text); err != nil || z.Close() != nil {
		panic("gzip has failed")
	}
	return b.String()
}

var (
	toJSON    = Options{To: JSON}
	toNDJSON  = Options{To: NDJSON}
	toCSV     = Options{To: CSV}
	toMsgpack = Options{To: Msgpack}
	inferring = Options{To: JSON, Infer: true}
)

// conversions gives the output, and a part of the note if there is one.
var conversions = []struct {
	options           Options
	input, want, note string
}{
	// Documents and records.
	{toJSON, ` {"b": 1.10, "a": [ ], "b": 1E+400} `, `{"b":1.10,"a":[],"b":1E+400}` + "\n", ""},
	{toJSON, "{\"a\":1}\r\n\r\n{\"a\":2}{}", `[{"a":1},{"a":2},{}]` + "\n", ""},
	{toJSON, "1\n2\ntrue", "[1,2,true]\n", ""},
	{toJSON, `"\u00e9\/<\n"`, `"é/<\n"` + "\n", ""},
	{toJSON, `{"\ud800":"\ud83d\ude00\ufffd"}`, "{\"\\ud800\":\"😀\ufffd\"}\n", ""},
	{Options{From: NDJSON, To: JSON}, "[1]\n", "[[1]]\n", ""},
	{Options{To: JSON, Indent: true}, `{"a":[1,{}],"b":[]}`, "{\n  \"a\": [\n    1,\n    {}\n  ],\n  \"b\": []\n}\n", ""},
	{toNDJSON, `[{"a":[1]},[2],3]`, "{\"a\":[1]}\n[2]\n3\n", ""},
	{toNDJSON, "[1]\n[2]", "[1]\n[2]\n", ""},
	{toNDJSON, `{"a":[1]}`, "{\"a\":[1]}\n", ""},
	{toNDJSON, `[]`, "", ""},
	{toJSON, "", "[]\n", "empty"},
	{toCSV, "\ufeff\r\n", "", "empty"},
	{Options{From: Msgpack, To: JSON}, "", "[]\n", ""},
	{Options{To: NDJSON, Pointer: Pointer{"a/", "1"}}, `{"x":{"1":0},"a/":[[0],[1,[2]]],"z":[]}`, "1\n[2]\n", ""},
	{Options{To: JSON, Pointer: Pointer{"a"}}, `{"a":1} {"b":"a","a":{"a":2}}`, `[1,{"a":2}]` + "\n", ""},
	{Options{To: Msgpack, Pointer: Pointer{"7", "YQ=="}}, packed("82 01 c0 07 81 c40161 05"), packed("05"), ""},
	{Options{To: JSON, Pointer: Pointer{"?"}}, `{"\ud800":1,"?":2}`, "2\n", ""},

	// Character sets.
	{toJSON, "\ufeff{}\n\ufeff[]", "[{},[]]\n", ""},
	{toJSON, inUTF16(binary.LittleEndian, "\ufeff[\"é😀\"]\r\n"), "[\"é😀\"]\n", ""},
	{toJSON, inUTF16(binary.BigEndian, `["é"]`), "[\"é\"]\n", ""},
	{toJSON, inUTF32(binary.LittleEndian, "\ufeff[\"😀\"]"), "[\"😀\"]\n", ""},
	{toNDJSON, inUTF16(binary.LittleEndian, "\ufeffa\tb\r\né\t2\r\n"), `{"a":"é","b":"2"}` + "\n", ""},
	{Options{To: NDJSON, ReadCSV: csvfile.ReadOptions{Charset: charset.Named("latin1")}}, "\xdcber;b\n\x80;2\n", `{"Über":"€","b":"2"}` + "\n", ""},

	// MessagePack.
	{toMsgpack, `{"b":[1,-1,1.0,null],"a":"x","b":true}`, packed("83 a162 94 01 ff cb3ff0000000000000 c0 a161 a178 a162 c3"), ""},
	{toMsgpack, `[18446744073709551615,-9223372036854775808,-0]`, packed("93 cfffffffffffffffff d38000000000000000 cb8000000000000000"), ""},
	{toMsgpack, `[0.10000000000000001,0.1000000000000000000,5e-324,0e999]`, packed("94 cb3fb999999999999a cb3fb999999999999a cb0000000000000001 cb0000000000000000"), ""},
	{Options{To: Msgpack, Round: true}, `[18446744073709551617,1e-999]`, packed("92 cb43f0000000000000 cb0000000000000000"), ""},
	{toMsgpack, "{}\n[]\n", packed("92 80 90"), ""},
	{Options{To: MsgpackSeq}, "[{},[1]]", packed("80 9101"), ""},
	{toMsgpack, packed("de0002 9101 ca7fc00000 d40102 a1ff"), packed("82 9101 ca7fc00000 d40102 a1ff"), ""},
	{toJSON, packed("9101 80"), "[[1],{}]\n", ""},
	{toJSON, packed("a3666f6f"), "\"foo\"\n", ""},
	{toJSON, packed("93 c4020102 d7ff 0000000400000001 d50501ff"), `["AQI=","1970-01-01T00:00:01.000000001Z",{"type":5,"data":"Af8="}]` + "\n", ""},
	{toJSON, packed("84 01 ca3f800000 c0 ca3dcccccd c3 cb43f0000000000000 c40161 ff"), `{"1":1.0,"null":0.10000000149011612,"true":1.8446744073709552e+19,"YQ==":-1}` + "\n", ""},

	// To CSV.
	{toCSV, `[{"b":1,"a":{"x":[1,"y"]}},{"c":"","b":null},null,{"a":true}]`, "b,a,c\n1,\"{\"\"x\"\":[1,\"\"y\"\"]}\",\n,,\"\"\n\"\",,\n,true,\n", ""},
	{toCSV, `[{"a":1,"a":2},{"a":3}]`, "a,a\n1,2\n3,\n", ""},
	{toCSV, `[["a","b"],[1],[null,2]]`, "a,b\n1,\n,2\n", ""},
	{toCSV, `[1e400,-1.5E-3," x"]`, "value\n1e400\n-1.5E-3\n\" x\"\n", ""},
	{toCSV, `{"a":"=1+1"}`, "a\n'=1+1\n", "apostrophe"},
	{Options{To: CSV, WriteCSV: csvfile.WriteOptions{NoGuard: true}}, `{"a":"=1+1"}`, "a\n=1+1\n", ""},
	{toCSV, `["a","",null]`, "value\na\n\"\"\n\"\"\n", ""},
	{toCSV, `[{"a":"","b":null},{"a":"","b":""}]`, "a,b\n\"\",\n\"\",\"\"\n", ""},
	{toCSV, `[{},{}]`, "", "no table"},
	{toCSV, "a;b\r\n", "a,b\n", ""},
	{toCSV, "a;b\r\n;1,5\r\n", "a,b\n,\"1,5\"\n", ""},

	// From CSV.
	{toJSON, "a,b\n", "[]\n", ""},
	{toNDJSON, "\ufeffsep=;\r\nid;name;;\r\n007; Zoë ;;\r\n;;;\r\n", `{"id":"007","name":"Zoë"}` + "\n", ""},
	{toNDJSON, "\"a\"\t\"b\"\r\"1\"\t\"\"\r", `{"a":"1","b":""}` + "\n", ""},
	{toNDJSON, "a,a,a_2,a\n1,2,3,4\n", `{"a":"1","a_3":"2","a_2":"3","a_4":"4"}` + "\n", "numbered"},
	{toNDJSON, "name\nAda\n", `{"name":"Ada"}` + "\n", "one column"},
	{Options{To: NDJSON, ReadCSV: csvfile.ReadOptions{HeaderLine: 2}}, "Sales\na;b\n1;2\n", `{"a":"1","b":"2"}` + "\n", ""},
	{Options{To: NDJSON, Infer: true}, "a,b,c,d,e,f\n1.50,007,TRUE,,\"\",\"1\"\n", `{"a":1.50,"b":"007","c":true,"d":null,"e":"","f":"1"}` + "\n", ""},
	{toNDJSON, "a,b\n'=1,=\"007\"\n", `{"a":"=1","b":"007"}` + "\n", ""},
	{toNDJSON, "a,b\nx,y\n\ufeffa,b\nu,v\n", `{"a":"x","b":"y"}` + "\n" + `{"a":"u","b":"v"}` + "\n", ""},
	{toNDJSON, "<date>,<close>\nx,y\n", `{"<date>":"x","<close>":"y"}` + "\n", ""},
	{toNDJSON, "Date,Shop,\n1 May,Grocer,\n2 May,Payment,CR\n", `{"Date":"1 May","Shop":"Grocer"}` + "\n" + `{"Date":"2 May","Shop":"Payment","column_3":"CR"}` + "\n", "under no name"},
	{toCSV, "a,b\n1,2\n3,4\nTotal,6\n", "a,b\n1,2\n3,4\nTotal,6\n", "may hold totals"},
	{Options{To: NDJSON, ReadCSV: csvfile.ReadOptions{NoHeader: true}}, "1;x,y\n2;z\n", `{"column_1":"1","column_2":"x,y"}` + "\n" + `{"column_1":"2","column_2":"z"}` + "\n", ""},
	{Options{To: NDJSON, ReadCSV: csvfile.ReadOptions{Charset: charset.Named("cp1250")}}, "\xc8\xe1stka;M\xecna\n5;CZK\n", `{"Částka":"5","Měna":"CZK"}` + "\n", ""},
	{Options{To: NDJSON, ReadCSV: csvfile.ReadOptions{Charset: charset.Named("cp1250")}}, "{\"a\":\"\xc8\"}", `{"a":"Č"}` + "\n", ""},

	// Finding the header.
	{toCSV, "Sales\na;b\n1;2\n", "a,b\n1,2\n", "found on line 2"},
	{toCSV, "Sales, by day\n\na;b;c\nx;y;z\n", "a,b,c\nx,y,z\n", "found on line 3"},
	{toCSV, "Sales,,\na,b,c\nx,y,z\n", "a,b,c\nx,y,z\n", "found on line 2"},
	{toCSV, "# Source: shop\na,b\nx,y\n", "a,b\nx,y\n", "found on line 2"},
	{toCSV, "Account:,Saver 01\nBalance,20.00\n\nHistory\nDate,Text,Out,In\n3 May,Tram,2.10,\n", "Date,Text,Out,In\n3 May,Tram,2.10,\n", "found on line 5"},
	{toCSV, "land,2020,2021\nNO,5,1999\n", "land,2020,2021\nNO,5,1999\n", ""},
	{toCSV, ",a\nx,u\ny,5\n", ",a\nx,u\ny,5\n", ""},
	{toCSV, "name,tags\na,x;y;z\nb,1;2;3\n", "name,tags\na,x;y;z\nb,1;2;3\n", ""},

	// One type for a column.
	{inferring, "\"a\",\"b\"\n\"1\",\"\"\n\"1\",\"2\"\n", `[{"a":1,"b":null},{"a":1,"b":2}]` + "\n", ""},
	{inferring, "voucher,left\n7fa2c1,5\n4e1207,9\n", `[{"voucher":"7fa2c1","left":5},{"voucher":"4e1207","left":9}]` + "\n", `"voucher" is text, since row 2 has "7fa2c1"`},
	{inferring, "zip,n\n10115,1\n01067,NA\n", `[{"zip":"10115","n":1},{"zip":"01067","n":null}]` + "\n", "null for words"},
	{inferring, "land,n\nNA,\nNO,true\n", `[{"land":"NA","n":null},{"land":"NO","n":true}]` + "\n", ""},
	{inferring, "a,b\n300,x\n\"1,200\",y\n", `[{"a":300,"b":"x"},{"a":1200,"b":"y"}]` + "\n", ""},
	{inferring, "a;b\n1.234;1,5\n", `[{"a":1234,"b":1.5}]` + "\n", ""},
	{inferring, "a;b\n\"1.234\";x\n", `[{"a":1.234,"b":"x"}]` + "\n", ""},
	{inferring, "a,b\n\"$1,200\",(45.1)\n-$3.50,7-\n", `[{"a":1200,"b":-45.1},{"a":-3.50,"b":-7}]` + "\n", "without the $"},
	{inferring, "a,b\n$1,x\n€2,y\n", `[{"a":"$1","b":"x"},{"a":"€2","b":"y"}]` + "\n", "is text"},
	{inferring, "ip,tel,lat\n192.168.100.200,555 123 456,51.507\n", `[{"ip":"192.168.100.200","tel":"555 123 456","lat":51.507}]` + "\n", ""},
	{inferring, "ids,x,lat\n\"1,2\",0.5,51.507\n", `[{"ids":"1,2","x":0.5,"lat":51.507}]` + "\n", "it has commas"},
	{Options{To: JSON, Infer: true, Text: []string{"a"}}, "a;b\n1.234;2\n", `[{"a":"1.234","b":2}]` + "\n", ""},
	{Options{To: JSON, Infer: true, ReadCSV: csvfile.ReadOptions{Decimal: ',', Thousands: csvfile.AnyThousands}}, "a;b\n1.234;2.5\n", `[{"a":1234,"b":"2.5"}]` + "\n", ""},

	// What a file's name says, and gzip.
	{Options{From: NDJSON, FromName: true, To: JSON}, "[1]\n[2]\n", "[[1],[2]]\n", ""},
	{Options{From: NDJSON, FromName: true, To: CSV}, "[\n{\"a\":1}\n]\n", "a\n1\n", "read as json"},
	{Options{From: CSV, To: JSON, NeedsInput: true}, "a,b\n", "[]\n", ""},
	{toJSON, gzipped("a,b\n") + gzipped("1,2\n"), `[{"a":"1","b":"2"}]` + "\n", ""},
	{Options{From: MsgpackSeq, To: JSON}, gzipped(packed("01 02")), "[1,2]\n", ""},
	{Options{To: JSON, NullNaN: true}, packed("92 cb7ff8000000000000 05"), "[null,5]\n", ""},
}

func TestConversions(t *testing.T) {
	for _, test := range conversions {
		for _, src := range []io.Reader{strings.NewReader(test.input), iotest.OneByteReader(strings.NewReader(test.input))} {
			var out strings.Builder
			notes, err := Run(&out, src, test.options)
			note := strings.Join(notes, "\n")
			if err != nil || out.String() != test.want || !strings.Contains(note, test.note) || (note == "") != (test.note == "") {
				t.Errorf("%q to %s: got %q, %q, %v; want %q, %q", test.input, test.options.To, &out, note, err, test.want, test.note)
			}
		}
	}
}

var faults = []struct {
	options     Options
	input, want string
}{
	{Options{From: JSON, To: JSON}, " \n", "the input is empty"},
	{toJSON, "{\"a\":1,\n \"é\":}", "line 2, column 6: expected a value"},
	{toJSON, "\ufeff[1,]", "line 1, column 3: a trailing comma"},
	{toJSON, "{}\n{\"a\":[1", "line 2, column 8: the input ends too early"},
	{toJSON, "{},\n{}", "line 1, column 3: expected a value, found ','"},
	{toJSON, "// note\n{}", "a comment"},
	{Options{From: NDJSON, To: JSON}, "007\n", "a leading zero"},
	{Options{From: NDJSON, To: JSON}, "2024-01-01\n", "more data after the value"},
	{Options{From: NDJSON, To: JSON}, "truenull\n", "more data after the value"},
	{toJSON, "{\"a\":[\"\xe9\"]}", `line 1, column 7, at "/a/0": the string is not UTF-8`},
	{toMsgpack, `["\\\ud800"]`, `\ud800, half of a surrogate pair`},
	{toJSON, strings.Repeat("[", tokens.MaxDepth+1), "deeper than 10000"},
	{toJSON, inUTF16(binary.LittleEndian, `["a`) + "\x00\xd8" + inUTF16(binary.LittleEndian, `"]`), "byte 6: the text is not valid UTF-16"},
	{toJSON, inUTF16(binary.LittleEndian, `[]`) + "\n", "byte 4: the text is not valid UTF-16"},
	{toJSON, "\x1f\x8b\x08\x00", "gzip that is cut short"},
	{toJSON, "PK\x03\x04\x14\x00", "workbook"},
	{toJSON, "```json\n{}\n```\n", "Markdown fence"},
	{toJSON, "<html>", "HTML or XML"},
	{toJSON, "\"name\"\n\"Ada\"\n", "use --from csv or --from ndjson"},
	{toJSON, "[id],[name]\n", "(read as json; --from names another format)"},
	{Options{To: JSON, Pointer: Pointer{"b"}}, `{"a":{"b":1}}`, "nothing at --pointer"},
	{Options{To: JSON, Pointer: Pointer{"b"}}, `{"b":1,"b":2}`, "names two values"},
	{Options{To: JSON, Pointer: Pointer{"a", "b"}}, `{"a":{"b":1},"a":{}}`, "names two values"},
	{Options{To: JSON, Pointer: Pointer{"a", "b"}}, `{"a":0,"a":{"b":1}}`, "names two values"},
	{Options{To: Msgpack, Pointer: Pointer{"?"}}, packed("82 90 01 d40102 01"), "nothing at --pointer"},

	{toMsgpack, `{"a/b":[0,18446744073709551616]}`, `line 1, column 11, at "/a~1b/1": MessagePack can't hold the integer`},
	{toMsgpack, `-9223372036854775809`, "can't hold the integer"},
	{toMsgpack, `3.141592653589793238`, "can't hold the number"},
	{toMsgpack, `9007199254740993.0`, "can't hold the number"},
	{toMsgpack, `1e-400`, "can't hold the number"},
	{toMsgpack, `3e-324`, "can't hold the number"},
	{Options{To: Msgpack, Round: true}, `1e400`, "too large"},
	{Options{To: Msgpack, Infer: true}, "a,b\n1,1e400\n", `row 2, column 2 ("b"): the number 1e400 is too large`},

	{toJSON, packed("81 a161 cb7ff8000000000000"), `byte 3, at "/a": the number is NaN, which only MessagePack can hold (--null-nan`},
	{toCSV, packed("91 a1ff"), "not UTF-8"},
	{toJSON, packed("81 90 01"), "a key is an array"},
	{toJSON, packed("81 d40102 01"), "a key is an extension"},
	{toJSON, packed("91 d4ff00"), "timestamp is malformed"},
	{toJSON, packed("91 c70cff 00000000 0000010000000000"), "outside the years"},
	{toJSON, packed("92 01"), "byte 2: the input ends too early"},
	{toJSON, packed("90 db00ffffff 61"), "byte 1: the input ends too early"},
	{toJSON, packed("91 dbffffffff"), "longer than 256 MiB"},
	{toJSON, packed("91 c1"), "byte 1: the byte 0xc1"},
	{toJSON, strings.Repeat("\x91", tokens.MaxDepth+1), "deeper than 10000"},

	{toCSV, `[{"a":1},2]`, `at "/1": this record is a scalar, and the first is an object`},
	{toCSV, "[[" + strings.Repeat("0,", maxColumns) + "0]]", "more than 65536 columns"},
	{toJSON, "a,b\n1\n", "(see --short-rows)"},
	{toJSON, "a,b\n1,\xe9\n", "(see --charset)"},
	{toJSON, "a,b\n1,\"x\n", `row 2, column 2 ("b"): a quote opens here`},
	{toJSON, "Sales\na,b\nx,y\n", "(see --header-line)"},
	{toJSON, "tags\na|b|c\nd|e|f\n", "(see --header-line"},
	{toJSON, "name,city\nAda,Paris, France\nBo,Lund, Sweden\n", "under no name"},
	{toJSON, "2024-03-01,Bakery,-4.20\n2024-03-02,Salary,1800.00\n", "(see --no-header"},
	{toJSON, "Blue Harbour,1961\nNorth Road,1974\n", "(see --no-header"},
	{toJSON, "a\tb\n1\t\"x\n2\ty\"\n", "(see --quoting)"},
	{inferring, "a;b\n1.234;x\n", "(see --decimal"},
	{inferring, "a,b\n\"1,234\",x\n", "(see --decimal"},
	{inferring, "a;b\n1.5;x\n2,5;y\n", `row 3, column 1 ("a"): "2,5" doesn't fit the decimal mark '.'`},
	{Options{To: JSON, Infer: true, Text: []string{"c"}}, "a,b\n1,2\n", `no column is named "c"`},

	// Input that is not what it is taken for.
	{Options{From: CSV, To: JSON}, "<!DOCTYPE html>\n<html>\n<p>Sign in</p>\n", "HTML or XML"},
	{Options{From: JSON, To: JSON}, "\n<html><body>502</body></html>", "HTML or XML"},
	{Options{From: Msgpack, To: JSON}, "<html><body>502</body></html>", "HTML or XML"},
	{Options{From: JSON, To: JSON}, "PK\x03\x04\x14\x00", "workbook"},
	{Options{From: CSV, To: JSON}, `[{"a":1,"b":2}]`, "not CSV, but JSON"},
	{Options{From: CSV, To: JSON}, "\x08\x01\x12\x03Ada", "binary data"},
	{Options{From: Msgpack, To: JSON}, `{"a":1}`, "hardly MessagePack"},
	{toJSON, "\x08\x01\x12\x03Ada", "Protobuf"},
	{toJSON, "\n\x03Ada\x10\x01", "Protobuf"},
	{toJSON, "404 page not found\n", "only the line"},
	{toJSON, gzipped("a,b\n1,2\n")[:25], "cut short"},
	{toJSON, gzipped("a,b\n1,2\n") + "and then some text", "damaged"},
	{Options{From: NDJSON, FromName: true, To: CSV}, "[{\"a\":1}]\n", "one array"},
	{toJSON, "day,text,sum\nx,y,z\ntext,day,sum\ny,x,z\n", "the header again, with its columns in another order"},
	{toJSON, "Ada,ada@example.com\nBo,bo@example.com\n", "(see --no-header"},
	{Options{To: JSON, NeedsInput: true}, "\n", "(see --allow-empty)"},
	{Options{From: CSV, To: JSON, NeedsInput: true}, "Unauthorized\n", "(see --allow-empty)"},
}

func TestFaults(t *testing.T) {
	for _, test := range faults {
		_, err := convert(test.input, test.options)
		if _, ok := err.(*tokens.Error); !ok || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.80q to %s: got %v, want %q", test.input, test.options.To, err, test.want)
		}
	}
}

func TestPointerSyntax(t *testing.T) {
	var p Pointer
	if err := p.Set("/~01/~1//"); err != nil || !slices.Equal(p, Pointer{"~1", "/", "", ""}) {
		t.Errorf("got %q, %v", p, err)
	}
	for _, text := range []string{"a", "#/a", "/a~", "/~2", "/~~0"} {
		if err := p.Set(text); err == nil {
			t.Errorf("%q is taken as %q", text, p)
		}
	}
}

func TestLongInputsAreToldApart(t *testing.T) {
	const count = 0x2121 // which MessagePack writes as "!!"
	for input, want := range map[string]Format{
		"\xdc!!" + strings.Repeat("\xa2a\n", count):    Msgpack,
		"\xdc!!" + strings.Repeat("\xc3", count):       Msgpack,
		"\xdcber,b\n" + strings.Repeat("1,2\n", count): CSV,
		`"` + strings.Repeat(`a,\"`, count) + `"`:      JSON,
		strings.Repeat("-1.5\n", count):                JSON,
		strings.Repeat("1,2\n", count):                 CSV,
	} {
		if got, err := new(job).guess(bufio.NewReader(strings.NewReader(input))); got != want {
			t.Errorf("%.20q: got %q, %v", input, got, err)
		}
	}
}

var errBroken = errors.New("broken")

// A failure to read must never pass for the end of the input, wherever it comes.
func TestReadErrorsSurface(t *testing.T) {
	for _, input := range []string{"{\"a\":1}\n12\n", "a,b\n1,2\n", packed("9101 9102"), inUTF16(binary.BigEndian, "[1] 2")} {
		for n := range len(input) + 1 {
			src := io.MultiReader(strings.NewReader(input[:n]), iotest.ErrReader(errBroken))
			if _, err := Run(io.Discard, src, toJSON); err != errBroken {
				t.Errorf("%q: got %v", input[:n], err)
			}
		}
	}
}

func TestWriteErrorsSurface(t *testing.T) {
	for _, entry := range formats {
		to := entry.name
		r, w := io.Pipe()
		r.CloseWithError(errBroken)
		if _, err := Run(w, strings.NewReader(`[{"paid":true}]`), withSchema(JSON, to)); err != errBroken {
			t.Errorf("to %s: got %v", to, err)
		}
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

func TestRecordsLeaveBeforeTheInputEnds(t *testing.T) {
	var out bytes.Buffer
	var early string
	pause := readerFunc(func([]byte) (int, error) {
		early = out.String()
		return 0, io.EOF
	})
	if _, err := Run(&out, io.MultiReader(strings.NewReader("{}\n[1]\n"), pause), Options{To: MsgpackSeq}); err != nil || early != packed("80 9101") {
		t.Errorf("got %x, %v", early, err)
	}
}

func TestRefusedValueDoesNotBlameDetection(t *testing.T) {
	_, err := Run(new(strings.Builder), strings.NewReader("[1e400]"), Options{To: Msgpack})
	if want := `line 1, column 2, at "/0": the number 1e400 is too large for MessagePack`; err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}
