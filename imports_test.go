package brisk_test

import (
	"cmp"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/brisk-go/brisk"

// layers lists the folders from the top down. A package may import only from layers below its own.
var layers = [][]string{
	{"internal/json/gentest"},
	{"internal/test", "internal/json/jsontest", "internal/text/texttest", "internal/msgpack/msgpacktest", "internal/protobuf/prototest"},
	{"web", "internal/pattern"},
	{"cache", "slogjson", "jsongen"},
	{"encoding"},
	{"internal/binarycodec", "internal/gobcodec", "internal/xml/xmlcodec"},
	{"internal/xml/xmlscan", "cache/internal/detach"},
	{"internal/csv/csvcodec", "internal/json/jsondec", "internal/json/jsonenc", "internal/json/jsonshadow", "slogjson/internal/logline", "internal/msgpack/msgpackdec", "internal/msgpack/msgpackenc", "internal/protobuf/protocodec"},
	{"internal/csv/csvfile", "internal/json/jsonscan", "internal/msgpack/msgpacktype", "internal/msgpack/msgpackwire", "internal/protobuf/protoschema"},
	{"."},
	{"internal/base/schema"},
	{"internal/base/number", "internal/text/textcodec"},
	{"internal/base/simd", "internal/base/streamio"},
	{"internal/charset", "internal/base/compat", "internal/base/cycle", "internal/base/jsonpointer", "internal/base/mem"},
}

// layerOf returns the layer of the innermost listed folder around path, or -1.
func layerOf(path string) int {
	layer := slices.IndexFunc(layers, func(folders []string) bool { return slices.Contains(folders, path) })
	if parent := strings.LastIndexByte(path, '/'); layer < 0 && parent > 0 {
		return layerOf(path[:parent])
	}
	return layer
}

func TestImportsPointDown(t *testing.T) {
	files := 0
	err := filepath.WalkDir(".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			if _, missing := os.Stat(filepath.Join(path, "go.mod")); missing == nil && path != "." || entry.Name() == "testdata" {
				return fs.SkipDir // not part of this module
			}
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		layer := layerOf(filepath.ToSlash(filepath.Dir(path)))
		if layer < 0 {
			t.Errorf("%s is in no layer", path)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			host, _, _ := strings.Cut(imported, "/")
			if own, ok := strings.CutPrefix(imported, module); ok {
				if layerOf(cmp.Or(strings.TrimPrefix(own, "/"), ".")) <= layer {
					t.Errorf("%s imports %s, which is not below it", path, imported)
				}
			} else if imported == "C" || layer >= layerOf("encoding") && strings.Contains(host, ".") && imported != "golang.org/x/sys/cpu" {
				t.Errorf("%s imports %s", path, imported)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}
