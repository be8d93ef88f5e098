package bench

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func asUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func asUTF32(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, r := range text {
		data = order.AppendUint32(data, uint32(r))
	}
	return string(data)
}

func TestReadTakesFilesAsSaved(t *testing.T) {
	const doc = `{"city":"Malmö 🌍"}`
	tests := []struct {
		name, data string
		messages   []string
		note       string
	}{
		{"plain", doc + "\n", []string{doc}, ""},
		{"one digit", "7", []string{"7"}, ""},
		{"CRLF", "[\r\n1\r\n]\r\n", []string{"[\r\n1\r\n]"}, ""},
		{"UTF-8 mark", "\uFEFF" + doc, []string{doc}, ""},
		{"UTF-16LE", asUTF16(binary.LittleEndian, "\uFEFF"+doc), []string{doc}, ""},
		{"UTF-16BE", asUTF16(binary.BigEndian, "\uFEFF"+doc), []string{doc}, ""},
		{"UTF-16 unmarked", asUTF16(binary.LittleEndian, doc), []string{doc}, ""},
		{"UTF-32LE", asUTF32(binary.LittleEndian, "\uFEFF"+doc), []string{doc}, ""},
		{"UTF-32 unmarked", asUTF32(binary.BigEndian, doc), []string{doc}, ""},
		{"joined files", "\uFEFF1\n\uFEFF2", []string{"1", "2"}, "2 values"},
		{"lines", doc + "\r\n\r\n" + doc + "\r\n", []string{doc, doc}, "2 values"},
		{"concatenated", "[1][2] [3]", []string{"[1]", "[2]", "[3]"}, "3 values"},
		{"long stream", "1" + strings.Repeat(" ", maxStreamSize) + "2", []string{"1"}, "the first 1,"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			in, err := Read("f", strings.NewReader(test.data))
			if err != nil {
				t.Fatal(err)
			}
			got := in.Cases[0].Messages
			if !slices.EqualFunc(got, test.messages, func(a []byte, b string) bool { return string(a) == b }) {
				t.Errorf("messages = %q, want %q", got, test.messages)
			}
			notes := strings.Join(in.Notes, "\n")
			if !strings.Contains(notes, test.note) || (notes == "") != (test.note == "") {
				t.Errorf("notes = %q, want %q", notes, test.note)
			}
		})
	}
}

func TestReadExplainsBadInput(t *testing.T) {
	tests := []struct{ data, place, cause string }{
		{"", "f: ", "no messages"},
		{"\uFEFF \r\n", "f: ", "no messages"},
		{"\x1f\x8b\x08", "f: ", "compressed"},
		{"\xff\xfe1\x002", "f: ", "byte 4: the text is not valid UTF-16"},
		{"\xff\xfe\"\x00\x00\xd8\"\x00", "f: ", "byte 4: the text is not valid UTF-16"},
		{"{\r\n  \"é\": 1,\r\n}", "f:2:9: ", "trailing comma"},
		{"{\r\"é\": x}", "f:1:8: ", "'x'"},
		{"{}\n{}\n{\"a\" 1}\n", "f:3:6: ", "'1'"},
		{"{}\n}", "f:2:1: ", "'}'"},
		{"[1,\n2\n", "f:3:1: ", "ends too early"},
		{"// settings\n{}", "f:1:1: ", "a comment"},
		{"{'a': 1}", "f:1:2: ", "plain double ones"},
		{"{“a”: 1}", "f:1:2: ", "'“' quotes"},
		{"```json\n{}\n```", "f: ", "Markdown"},
		{"[NaN]", "f:1:2: ", "no number"},
		{"[None]", "f:1:2: ", "null"},
		{"\"Malm\xf6\"", "f:1:1: ", "Latin-1"},
		{asUTF16(binary.LittleEndian, "\uFEFF[1,\n?]"), "f:2:1: ", "'?'"},
		{strings.Repeat("[", 10001), "f:1:", "nest deeper"},
	}
	for _, test := range tests {
		_, err := Read("f", strings.NewReader(test.data))
		if err == nil || !strings.HasPrefix(err.Error(), test.place) || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("Read(%.30q) = %v, want %s... %s", test.data, err, test.place, test.cause)
		}
	}
}
