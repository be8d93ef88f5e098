package xmlcodec

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"unsafe"

	"github.com/brisk-go/brisk/internal/base/streamio"
	"github.com/brisk-go/brisk/internal/xml/xmlscan"
)

// ErrNotFound is xmlstream.ErrNotFound.
var ErrNotFound = errors.New("xmlstream: the document has no such path")

// ReadOptions are the settings of Read.
type ReadOptions struct {
	xmlscan.Options
	SharedBlocks bool
}

// Read yields the elements at a path. An error about the input is an *xmlscan.Error.
func Read[T any](r io.Reader, pathText string, o ReadOptions, yield func(T, error) bool) {
	var zero T
	p, err := parsePath(pathText)
	if err != nil {
		yield(zero, err)
		return
	}
	t, target := rootOf(reflect.TypeFor[T]()), new(T)
	e := elements{decoder: decoder{Scanner: xmlscan.New(r, o.Options)}, path: p, sets: []stepSet{1}}
	e.memory.Share(o.SharedBlocks)
	for e.next() {
		canGoOn, fault := e.decode(t.plan, unsafe.Pointer(target))
		v := zero
		if fault == nil {
			v = *target
		}
		if !yield(v, fault) || !canGoOn {
			return
		}
		if t.exposed {
			target = new(T)
		} else {
			*target = zero
		}
	}
	if err := e.finish(pathText); err != nil {
		yield(zero, err)
	}
}

// elements finds and decodes those at a path.
type elements struct {
	decoder
	path     path
	sets     []stepSet // for the document and each open element
	seen     stepSet   // all of those so far
	index    int
	rootName string
	near     nearMiss
}

// next reads on until an element at the path has started.
func (e *elements) next() bool {
	for {
		kind := e.NextTag()
		if kind == xmlscan.Done {
			return false
		} else if kind == xmlscan.End {
			continue
		}
		depth := e.Depth()
		if depth == 1 {
			e.rootName = stepName(e.Scanner)
		}
		set := e.path.enter(e.sets[depth-1], e.Scanner)
		e.seen |= set
		if set>>len(e.path) != 0 {
			return true
		}
		lookInside := e.index == 0 && e.near.visit(e.path, e.sets[depth-1], set, e.Scanner)
		if set != 0 || lookInside {
			e.sets = append(e.sets[:depth], set)
		} else {
			e.Leave(depth)
		}
	}
}

// decode reads the element that has started to its end.
func (e *elements) decode(t *plan, p unsafe.Pointer) (canGoOn bool, _ error) {
	depth := e.Depth()
	if e.Hold(); e.Err() == nil && !e.element(t, p) {
		e.Leave(depth)
	}
	if placed, ok := e.fault.(*xmlscan.Error); ok && e.Err() == nil {
		e.Locate(placed)
	}
	e.Release()
	fault := e.numbered(e.fault)
	e.fault, e.saving, e.doubts = nil, 0, nil
	e.content, e.ranks = streamio.Emptied(e.content), streamio.Emptied(e.ranks)
	e.text, e.comments = streamio.Emptied(e.text), streamio.Emptied(e.comments)
	if e.Err() != nil {
		return false, e.numbered(e.Err())
	}
	e.index++
	_, inInput := fault.(*xmlscan.Error)
	return fault == nil || inInput, fault
}

func (e *elements) numbered(err error) error {
	if placed, ok := err.(*xmlscan.Error); ok {
		placed.Index = e.index
	}
	return err
}

// finish returns the error at the document's end. No match is none if a parent for one was there,
// and nothing came close.
func (e *elements) finish(pathText string) error {
	last, near := len(e.path)-1, e.near.found()
	switch {
	case e.Err() != nil || e.index > 0:
		return e.numbered(e.Err())
	case near != "":
		return fmt.Errorf("%w: %q (its root element is %s, and it has %s)", ErrNotFound, pathText, e.rootName, near)
	case e.seen>>last == 0:
		return fmt.Errorf("%w: %q (its root element is %s)", ErrNotFound, pathText, e.rootName)
	}
	return nil
}
