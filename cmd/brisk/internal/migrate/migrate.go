// Package migrate works out which imports of a module can be swapped for brisk's drop-ins.
//
// A drop-in has types of its own, such as json.Decoder, so two files that pass one between them
// must be swapped together, and neither can be if the value also meets code that stays. To see
// that, each file is type-checked against a view of the package in which those types are aliases
// that belong to that file alone. Wherever a value moves, the aliases on both sides name the files
// that it ties together. The rewritten files are then checked again, before anything is returned.
//
// It reads source code, runs none of it and writes nothing.
package migrate

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"

	"github.com/brisk-go/brisk/cmd/brisk/internal/atomicfile"
)

// A Request says what to migrate.
type Request struct {
	Dir      string   // where the go command runs, and what paths are relative to
	Patterns []string // packages or files; none means ./...
	Tests    bool     // add the comparison with encoding/json to each package
	Accept   []string // the [Corners] that keep no import
}

// A Result is a migration that has been verified.
type Result struct {
	Changes []Change
	Left    []Finding
	Advice  []string // paragraphs on what the user must do next

	dir string
}

// A Change is the new content of one file.
// In a Result, its path is relative to the request's folder.
type Change = atomicfile.Change

// A Finding is something that was left alone, and why.
type Finding struct {
	Position token.Position
	Text     string
}

func (f Finding) String() string { return fmt.Sprintf("%s: %s", f.Position, f.Text) }

// A migration holds the state of one call of Plan.
type migration struct {
	Request
	workspace
	positions *token.FileSet
	builds    []*build // the first is the go command's own
	graph     graph
	hazards   map[*source]obstacle
	outlines  map[string]*ast.File // other modules' files, without their functions' bodies

	peerCalls      []peerCall
	versions       map[*peer]string
	cornersReached map[string]bool

	// For Request.Tests:
	sinks       map[token.Pos]bool // the parameters and type parameters that are passed on to JSON
	comparisons []Change
	skipped     []Finding
}

// Plan returns the changes that r asks for. It fails if a package that r names doesn't compile.
func Plan(r Request) (*Result, error) {
	m := &migration{
		Request:        r,
		positions:      token.NewFileSet(),
		graph:          newGraph(),
		hazards:        map[*source]obstacle{},
		versions:       map[*peer]string{},
		cornersReached: map[string]bool{},
		sinks:          map[token.Pos]bool{},
		outlines:       map[string]*ast.File{},
	}
	var err error
	if m.Dir, err = filepath.Abs(m.Dir); err != nil {
		return nil, err
	}
	// The go command reports some folders by their real paths.
	if m.Dir, err = filepath.EvalSymlinks(m.Dir); err != nil {
		return nil, err
	}
	for _, step := range []func() error{m.findModules, m.readFiles, m.selectFiles, m.checkBuilds} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	m.pinUnchecked()
	m.pinExported()
	m.pinDynamic()
	m.pinPeers()
	m.pinCorners()
	m.pinFiles()
	changes, err := m.settle()
	if err != nil {
		return nil, err
	}
	result := &Result{changes, m.findings(), slices.Concat(m.cornerAdvice(), m.leftBehind(), m.hostAdvice(), m.advice(changes)), m.Dir}
	for i := range changes {
		changes[i].Path = m.relative(changes[i].Path)
	}
	return result, nil
}

// pinFiles leaves the imports that must stay whatever is done with their types.
func (m *migration) pinFiles() {
	for _, f := range m.files {
		for _, s := range f.sites {
			if why := m.reasonToStay(s); why != "" {
				s.obstacles = []obstacle{{s.spec.Pos(), why}}
			}
		}
	}
}

func (m *migration) reasonToStay(s *site) string {
	f := s.file
	switch {
	case !f.selected:
		return "the file is not among those named"
	case ast.IsGenerated(f.syntax):
		return "the file is generated"
	case f.linked:
		return "the file is a symbolic link, or the target of one"
	case !f.checked && f.problem != "":
		return "no build that includes the file compiles: " + f.problem
	case !f.checked:
		return "no build by this release of Go includes the file"
	case s.blank:
		return "a blank import calls nothing"
	case slices.Contains(f.imports, s.source.target()):
		return "the file imports " + s.source.target() + " too, so it may mean this one"
	}
	return ""
}

func (m *migration) findings() []Finding {
	list := m.skipped
	for _, f := range m.files {
		if !f.selected || isIntactComparison(f.content) {
			continue
		}
		for _, s := range f.sites {
			for _, o := range s.obstacles {
				at, text := m.position(o.pos), o.text
				if m.fileAt(o.pos) != f {
					at, text = m.position(s.spec.Pos()), fmt.Sprintf("%s (%s)", text, at)
				}
				list = append(list, Finding{at, s.source.path + " stays: " + text})
			}
		}
	}
	slices.SortFunc(list, func(a, b Finding) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), p.Offset-q.Offset, cmp.Compare(a.Text, b.Text))
	})
	return slices.Compact(list)
}

// position ignores //line comments, since it is the Go file that would change.
func (m *migration) position(pos token.Pos) token.Position {
	at := m.positions.PositionFor(pos, false)
	at.Filename = m.relative(at.Filename)
	return at
}

func (m *migration) fileAt(pos token.Pos) *file {
	return m.byPath[m.positions.PositionFor(pos, false).Filename]
}

func (m *migration) relative(path string) string {
	if short, err := filepath.Rel(m.Dir, path); err == nil {
		return short
	}
	return path
}
