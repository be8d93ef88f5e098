package goroot

import (
	"bytes"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// smallToolchain returns a toolchain that has the real one's encoding/json, and little else.
func smallToolchain(t *testing.T) toolchain {
	small := must(findToolchain(commandLine{}))
	original := small.Root
	small.Root = t.TempDir()
	for _, folder := range []string{"src/encoding/json", "src/encoding/json/v2"} {
		sources := must(filepath.Glob(filepath.Join(original, folder, "*.go")))
		for _, name := range slices.DeleteFunc(sources, isTest) {
			write(t, filepath.Join(small.Root, folder, filepath.Base(name)), string(must(os.ReadFile(name))))
		}
	}
	write(t, goCommandIn(small.Root), "the go command")
	return small
}

// describe returns the mode and content of each file below dir.
func describe(t *testing.T, dir string) map[string]string {
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			all[name] = must(entry.Info()).Mode().String() + string(must(os.ReadFile(filepath.Join(dir, name))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func noLinks(_, _ string) error { return errors.ErrUnsupported }

func TestMirrorIsTheSameWithoutLinks(t *testing.T) {
	small := smallToolchain(t)
	before := describe(t, small.Root)
	t.Setenv("BRISK_CACHE", t.TempDir())
	linked := string(must(mirrorOf(small, must(cacheDir()), os.Link)))
	copied := string(must(mirrorOf(small, t.TempDir(), noLinks)))
	if got := describe(t, copied); !maps.Equal(got, describe(t, linked)) || got["src/encoding/json/tags.go"] != before["src/encoding/json/tags.go"] {
		t.Error("the mirrors differ, or lack a file")
	}
	original := must(os.Stat(goCommandIn(small.Root)))
	if !os.SameFile(original, must(os.Stat(goCommandIn(linked)))) || os.SameFile(original, must(os.Stat(goCommandIn(copied)))) {
		t.Error("the go command should be a link in one mirror, and a copy in the other")
	}
	if err := Clean(); err != nil || exists(linked) {
		t.Errorf("Clean has left the mirror: %v", err)
	}
	if !maps.Equal(describe(t, small.Root), before) {
		t.Error("the toolchain has changed")
	}
}

func TestMirrorFollowsSymbolicLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links")
	}
	small, share := smallToolchain(t), filepath.Join(t.TempDir(), "src")
	src := filepath.Join(small.Root, "src")
	if err := errors.Join(os.Rename(src, share), os.Symlink(share, src), os.Symlink("missing", filepath.Join(small.Root, "misc"))); err != nil {
		t.Fatal(err)
	}
	before := describe(t, share)
	mirror := describe(t, string(must(mirrorOf(small, t.TempDir(), os.Link))))
	if mirror["src/encoding/json/tags.go"] != before["encoding/json/tags.go"] || !maps.Equal(describe(t, share), before) {
		t.Error("the mirror lacks a file, or the toolchain has changed")
	}
}

func TestMirrorIsKeyedByToolchain(t *testing.T) {
	small, cache := smallToolchain(t), t.TempDir()
	seen := map[Mirror]bool{}
	for i, change := range []func(){
		func() {},
		func() { small.Version += " X:vendor" },
		func() { write(t, goCommandIn(small.Root), "a rebuilt go command") },
		func() {
			name := filepath.Join(small.Root, "src/encoding/json/stream.go")
			write(t, name, string(must(os.ReadFile(name)))+"// a vendor's change\n")
		},
	} {
		change()
		mirror := must(mirrorOf(small, cache, noLinks))
		if seen[mirror] || must(mirrorOf(small, cache, nil)) != mirror {
			t.Errorf("change %d: want one new mirror", i)
		}
		seen[mirror] = true
	}
}

func TestCreateOnce(t *testing.T) {
	cache := t.TempDir()
	dir := filepath.Join(cache, "mirror")
	failure := errors.New("the disk is full")
	err := createOnce(dir, func(draft string) error {
		write(t, filepath.Join(draft, "part"), "")
		return failure
	})
	if err != failure || len(must(os.ReadDir(cache))) > 0 {
		t.Fatalf("got %v, and %v in the cache", err, must(os.ReadDir(cache)))
	}

	// Of the drafts of other commands, only that of an interrupted one may go.
	abandoned, recent := filepath.Join(cache, draftPrefix+"abandoned"), filepath.Join(cache, draftPrefix+"recent")
	write(t, filepath.Join(abandoned, "part"), "")
	write(t, filepath.Join(recent, "part"), "")
	if err := os.Chtimes(abandoned, time.Time{}, time.Now().Add(-2*abandonedAfter)); err != nil {
		t.Fatal(err)
	}
	names := []string{"a", "b", "c"}
	var filling, commands sync.WaitGroup
	filling.Add(len(names))
	for _, name := range names {
		commands.Go(func() {
			err := createOnce(dir, func(draft string) error {
				filling.Done()
				filling.Wait()
				return os.MkdirAll(filepath.Join(draft, name), 0o777)
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	commands.Wait()
	if len(must(os.ReadDir(dir))) != 1 || len(must(os.ReadDir(cache))) != 2 || !exists(recent) {
		t.Errorf("got %v in the mirror, and %v in the cache", must(os.ReadDir(dir)), must(os.ReadDir(cache)))
	}
}

func exportedNames(source []byte) (names []string) {
	file := must(parser.ParseFile(token.NewFileSet(), "", source, 0))
	for name := range file.Scope.Objects { //nolint:staticcheck // the names of one file need no type checker
		if ast.IsExported(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func TestPatchKeepsLinesAndAPI(t *testing.T) {
	dir := filepath.Join(smallToolchain(t).Root, "src/encoding/json")
	for name, patched := range must(jsonV1.patch(dir)) {
		original := must(os.ReadFile(filepath.Join(dir, name)))
		if bytes.Count(patched, []byte("\n")) != bytes.Count(original, []byte("\n")) || !slices.Equal(exportedNames(patched), exportedNames(original)) {
			t.Errorf("%s has other lines, or other exported names", name)
		}
	}
	for name, source := range must(engineFiles()) {
		if strings.HasPrefix(name, "encoding/json/brisk_") && len(exportedNames(source)) > 0 {
			t.Errorf("%s exports %v", name, exportedNames(source))
		}
	}
}

func TestUnknownPackageIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"package json\nfunc (dec *Decoder) Reset() {}": "it has Decoder.Reset, which the engine lacks",
		"package json\nfunc Valid() {}":                "it has 3 declarations of Valid, and not 2",
		"package json\nfunc":                           "extra.go:2",
	} {
		small := smallToolchain(t)
		write(t, filepath.Join(small.Root, "src/encoding/json/extra.go"), source)
		if _, err := mirrorOf(small, t.TempDir(), os.Link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}
