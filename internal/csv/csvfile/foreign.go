package csvfile

import (
	"bytes"
	"strings"
)

// binaryFormats lists how the files start that are often taken for CSV.
var binaryFormats = []struct{ magic, name string }{
	{"PK\x03\x04", "a ZIP archive or a workbook, such as .xlsx"},
	{"\xd0\xcf\x11\xe0", "an .xls workbook"},
	{"%PDF-", "a PDF document"},
	{"PAR1\x15", "in Parquet"},
	{"SQLite format 3\x00", "an SQLite database"},
	{"\x1f\x8b", "compressed with gzip"},
	{"\x28\xb5\x2f\xfd", "compressed with zstd"},
	{"\xfd7zXZ\x00", "compressed with xz"},
	{"BZh91AY&SY", "compressed with bzip2"},
	{"\xff\xfe\x00\x00", "in UTF-32"},
	{"\x00\x00\xfe\xff", "in UTF-32"},
}

// HeadSize is how much of a file Foreign wants to see.
const HeadSize = 4 << 10

// Foreign says what a file is that starts with head, if it is a known kind that holds no rows or records. Otherwise it is "".
func Foreign(head []byte) string {
	for _, kind := range binaryFormats {
		if bytes.HasPrefix(head, []byte(kind.magic)) {
			return kind.name
		}
	}
	text := strings.ToLower(strings.TrimLeft(string(head), " \t\r\n"+bom))
	switch {
	case strings.HasPrefix(text, "```"):
		return "in a Markdown fence; remove the lines of backticks"
	case !strings.HasPrefix(text, "<"):
		return ""
	// Tags alone may be names, as in <date>,<close>.
	case strings.HasPrefix(text, "<!"), strings.HasPrefix(text, "<?"), strings.HasPrefix(text, "<html"),
		strings.Contains(text, "</"), strings.Contains(text, "/>"):
		return "HTML or XML, such as the page of an error or a login"
	}
	return ""
}

// isJSON reports whether head starts as an object does, or an array of objects, arrays or strings.
func isJSON(head []byte) bool {
	const spaces = " \t\r\n"
	if len(head) == 0 || head[0] != '{' && head[0] != '[' {
		return false
	}
	rest := bytes.TrimLeft(head[1:], spaces)
	return len(rest) > 0 && strings.IndexByte(`"{}[]`, rest[0]) >= 0
}

// isControl reports whether c is one of the characters that only binary data has.
func isControl(c rune) bool { return c < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1a\x1b", c) }
