package migrate

import (
	"bytes"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// A draft is a migration that has yet to be verified.
type draft struct {
	changes     []Change
	rewritten   map[*file]*ast.File
	comparisons map[string]*ast.File // by folder
	modules     map[*module]bool     // those that will need brisk
}

func (d *draft) syntaxOf(pkg *packages.Package, files []*file) (list []*ast.File) {
	for _, f := range files {
		if syntax := d.rewritten[f]; syntax != nil {
			list = append(list, syntax)
		} else {
			list = append(list, f.syntax)
		}
	}
	if added := d.comparisons[files[0].folder()]; added != nil && added.Name.Name == pkg.Name {
		list = append(list, added)
	}
	return list
}

// settle drafts the changes, and drops some until every build that compiled still does.
func (m *migration) settle() ([]Change, error) {
	for {
		m.spread()
		if m.pinSecondImports() {
			continue
		}
		d, pos, err := m.draw()
		if err == nil {
			pos, err = m.verify(d)
		}
		if err == nil {
			slices.SortFunc(d.changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
			return d.changes, nil
		}
		if !m.blame(pos, m.describe(err)) {
			return nil, fmt.Errorf("the result would not compile: %s", m.describe(err))
		}
	}
}

// pinSecondImports keeps a file's JSON packages apart: one may be there to be compared with the other.
func (m *migration) pinSecondImports() (pinned bool) {
	for _, f := range m.files {
		going := slices.DeleteFunc(f.going(), func(s *site) bool { return s.source.dropIn != jsonDropIn })
		if len(going) < 2 {
			continue
		}
		first := going[slices.IndexFunc(going, func(s *site) bool { return s.source.isPeer() })]
		for _, s := range going {
			if s != first {
				s.pin(s.spec.Pos(), "the file imports %s too, so it may mean this one", first.source.path)
			}
		}
		pinned = true
	}
	return pinned
}

// going returns the imports of f that are to be swapped.
func (f *file) going() []*site { return slices.DeleteFunc(slices.Clone(f.sites), (*site).stays) }

// draw makes a draft. With an error, it returns a position in the file at fault.
func (m *migration) draw() (*draft, token.Pos, error) {
	d := &draft{rewritten: map[*file]*ast.File{}, comparisons: map[string]*ast.File{}, modules: map[*module]bool{}}
	for _, f := range m.files {
		if len(f.going()) == 0 {
			continue
		}
		content := m.rewrite(f)
		syntax, err := m.parse(f.path, content)
		if err != nil {
			return d, f.syntax.Package, err
		}
		d.changes = append(d.changes, Change{Path: f.path, Old: f.content, New: content})
		d.rewritten[f], d.modules[f.module] = syntax, true
	}
	for _, c := range m.comparisons {
		syntax, err := m.parse(c.Path, c.New)
		if d.comparisons[filepath.Dir(c.Path)] = syntax; err != nil {
			return d, syntax.Package, err
		}
		d.modules[m.folders[filepath.Dir(c.Path)][0].module] = true
		if !bytes.Equal(withoutCR(c.Old), c.New) {
			d.changes = append(d.changes, c)
		}
	}
	return d, token.NoPos, nil
}

func (m *migration) verify(d *draft) (token.Pos, error) {
	if len(d.changes) == 0 {
		return token.NoPos, nil
	}
	for _, b := range m.builds {
		c := m.newChecker(b, d)
		for _, pkg := range b.sound {
			if err := c.check(pkg).problem; err != nil {
				fault, _ := errors.AsType[types.Error](err)
				return fault.Pos, err
			}
		}
	}
	return token.NoPos, nil
}

// blame drops the changes that are nearest to an error, and reports whether there were any.
func (m *migration) blame(pos token.Pos, problem string) bool {
	path := m.positions.PositionFor(pos, false).Filename
	if i := slices.IndexFunc(m.comparisons, func(c Change) bool { return c.Path == path }); i >= 0 {
		m.skip(m.folders[filepath.Dir(path)][0].syntax.Package, "no comparison is written, since it would not compile: %s", problem)
		m.comparisons = slices.Delete(m.comparisons, i, i+1)
		return true
	}
	for _, suspect := range []func(*site) bool{
		func(s *site) bool { return s.file.path == path && s.usesOwn },
		func(s *site) bool { return s.file.folder() == filepath.Dir(path) && s.usesOwn },
		func(s *site) bool { return s.file.path == path },
		func(s *site) bool { return s.usesOwn },
		func(*site) bool { return true },
	} {
		found := false
		for _, f := range m.files {
			for _, s := range f.going() {
				if suspect(s) {
					s.pin(s.spec.Pos(), "the result would not compile: %s", problem)
					found = true
				}
			}
		}
		if found {
			return true
		}
	}
	return false
}
