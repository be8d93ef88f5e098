package pbtest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	ownPath     = "github.com/brisk-go/brisk/contrib/protobuf/internal/pbtest"
	runtimePath = "google.golang.org/protobuf"
)

// officialFolders are the parts of the runtime's internal/testprotos that each add something to the
// others. A folder holds .proto files, and the Go that the generator of the same release makes of them.
var officialFolders = []string{
	"conformance",
	"enums",
	"irregular",
	"lazy", "lazy/lazy_opaque",
	"legacy/proto3_20190205_c823c79e",
	"messageset/messagesetpb",
	"mixed",
	"order",
	"required", "required/required_opaque",
	"test",
	"test3", "test3/test3_hybrid", "test3/test3_opaque",
	"testeditions",
	"textpb2", "textpb3",
}

// newImports leads the copies' imports to each other, and the old generator's code to the package that it was made for.
var newImports = strings.NewReplacer(
	` "`+runtimePath+`/internal/testprotos/`, ` "`+ownPath+`/schemas/official/`,
	` "`+runtimePath+`/internal/protolegacy"`, ` "github.com/golang/protobuf/proto"`,
)

// writeOverlay writes files to scratch, and returns the one that tells the go command where it is to
// see the others: copies of officialFolders below here, and a file of this package that imports them.
// The build cache goes by those places and the contents, so the copies are compiled once.
func writeOverlay(scratch, here, runtime string) (string, error) {
	sources := map[string]string{}
	link := fmt.Sprintf("package pbtest\n\nimport _ %q\n", ownPath+"/schemas")
	for _, folder := range officialFolders {
		from := filepath.Join(runtime, "internal", "testprotos", folder)
		entries, err := os.ReadDir(from)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) != ".go" {
				continue
			}
			source, err := os.ReadFile(filepath.Join(from, entry.Name()))
			if err != nil {
				return "", err
			}
			sources[filepath.Join(here, "schemas", "official", folder, entry.Name())] = newImports.Replace(string(source))
		}
		link += fmt.Sprintf("import _ %q\n", ownPath+"/schemas/official/"+folder)
	}
	sources[filepath.Join(here, "link.go")] = link + "\nfunc init() { linked = true }\n"

	replace := map[string]string{}
	for place, source := range sources {
		file := filepath.Join(scratch, strconv.Itoa(len(replace))+".go")
		replace[place] = file
		err := os.WriteFile(file, []byte(source), 0o600)
		if err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlay := filepath.Join(scratch, "overlay.json")
	return overlay, os.WriteFile(overlay, text, 0o600)
}
