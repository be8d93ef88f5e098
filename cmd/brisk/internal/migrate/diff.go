package migrate

import (
	"bytes"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff returns the changes as a unified diff for "git apply" or "patch -p1", and the folder to
// apply it in, relative to the request's. That is "." unless a change lies outside it.
func (r *Result) Diff() (text []byte, folder string) {
	base, folder := r.dir, "."
	for _, c := range r.Changes {
		for !within(base, filepath.Join(r.dir, c.Path)) && base != filepath.Dir(base) {
			base, folder = filepath.Dir(base), filepath.Join(folder, "..")
		}
	}
	for _, c := range r.Changes {
		name, _ := filepath.Rel(base, filepath.Join(r.dir, c.Path))
		from := label("a/", name)
		if c.Old == nil {
			from = "/dev/null"
		}
		// The first line repeats the names, in a form that no tool needs.
		_, rest, _ := bytes.Cut(diff.Diff(from, c.Old, label("b/", name), c.New), []byte("\n"))
		text = append(text, rest...)
	}
	return text, folder
}

func within(folder, path string) bool {
	name, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(name)
}

// label spells a file's name as Git does.
func label(side, name string) string {
	name = side + filepath.ToSlash(name)
	switch {
	case strings.ContainsAny(name, "\"\\\t\r\n"):
		return strconv.Quote(name)
	case strings.Contains(name, " "):
		return name + "\t"
	}
	return name
}
