package goroot

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"

	"github.com/brisk-go/brisk/internal"
)

// The import paths of the library, and of the engine in a mirror.
const (
	libraryPath = "github.com/brisk-go/brisk"
	enginePath  = "encoding/json/internal/brisk"
)

//go:embed graft
var graft embed.FS

// graftPlaces says where each file of graft goes. The two in compat take the place of the library's.
var graftPlaces = map[string]string{
	"connect.go.txt":     "encoding/json/brisk_connect.go",
	"connect_v2.go.txt":  "encoding/json/v2/brisk_connect.go",
	"experiment.go.txt":  "encoding/json/brisk_experiment.go",
	"limits.go.txt":      enginePath + "/limits.go",
	"standard.go.txt":    enginePath + "/base/compat/standard.go",
	"standard_v2.go.txt": enginePath + "/base/compat/standard_v2.go",
}

// files holds contents by their slash-separated paths below GOROOT/src.
type files map[string][]byte

// engineFiles returns the files that a mirror has beyond those of its toolchain.
func engineFiles() (files, error) {
	engine := files{}
	err := fs.WalkDir(internal.Engine, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || isTest(name) {
			return err
		}
		source, err := internal.Engine.ReadFile(name)
		engine[path.Join(enginePath, name)] = withEngineImports(source)
		return err
	})
	if err != nil {
		return nil, err
	}
	for name, place := range graftPlaces {
		engine[place], err = graft.ReadFile("graft/" + name)
		if err != nil {
			return nil, err
		}
	}
	declaration := fmt.Sprintf("package json\n\nconst briskStamp = %q\n", stamp(engine.digest()))
	engine["encoding/json/brisk_stamp.go"] = []byte(declaration)
	engine["encoding/json/v2/brisk_stamp.go"] = []byte("//go:build go1.27 && goexperiment.jsonv2\n\n" + declaration)
	return engine, nil
}

// withEngineImports moves the library's import paths to the engine's. Its import of
// golang.org/x/sys/cpu stays, and finds the copy that the standard library vendors.
func withEngineImports(source []byte) []byte {
	source = bytes.ReplaceAll(source, []byte(`"`+libraryPath+`/internal/`), []byte(`"`+enginePath+`/`))
	return bytes.ReplaceAll(source, []byte(`"`+libraryPath+`"`), []byte(`"`+enginePath+`"`))
}

// digestLength is the number of hexadecimal digits of a digest.
const digestLength = 16

// digest identifies the files, together with some further facts.
func (f files) digest(facts ...any) string {
	hash := sha256.New()
	fmt.Fprintln(hash, facts...)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintln(hash, name, len(f[name]))
		hash.Write(f[name])
	}
	return hex.EncodeToString(hash.Sum(nil))[:digestLength]
}
