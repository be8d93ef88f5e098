package gosource

import (
	"go/format"
	"testing"
)

func TestCanImport(t *testing.T) {
	tests := []struct {
		importer, imported string
		want               bool
	}{
		{"x.org/a", "y.org/b", true},
		{"x.org/a", "x.org/a/internal", true},
		{"x.org/a/b", "x.org/a/internal/c", true},
		{"x.org/ab", "x.org/a/internal/c", false},
		{"x.org/a", "x.org/a/internal/b/internal/c", false},
		{"x.org/a/internal/b/d", "x.org/a/internal/b/internal/c", true},
		{"x.org/a", "internal/poll", false},
	}
	for _, test := range tests {
		if got := CanImport(test.importer, test.imported); got != test.want {
			t.Errorf("CanImport(%q, %q) = %t", test.importer, test.imported, got)
		}
	}
}

func TestImportsOnceFormatted(t *testing.T) {
	for want, names := range map[string]map[string]string{
		"import (\n\t\"time\"\n)\n":                     {"time": "time"},
		"import (\n\t\"x.org/a\"\n)\n":                  {"x.org/a": "a"},
		"import (\n\t\"time\"\n\n\ta2 \"x.org/a\"\n)\n": {"time": "time", "x.org/a": "a2"},
	} {
		const start = "package p\n\n"
		got, err := format.Source([]byte(start + Imports(names)))
		if err != nil || string(got) != start+want {
			t.Errorf("%v: got %q, %v; want %q", names, got, err, start+want)
		}
	}
}
