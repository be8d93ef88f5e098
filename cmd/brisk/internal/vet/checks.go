// Package vet finds slow and wrong uses of serialization in Go source.
//
// Each check is an analyzer of go/analysis that looks at one package and needs no facts about others.
// All of them share a [source], which indexes the package's calls and variables and knows which code
// is hot. A check keeps quiet unless it can see everything that is done with the value in question.
package vet

import (
	"go/ast"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/brisk-go/brisk/internal/pattern"
)

// Analyzers lists the checks: first those for mistakes, and then those for the slow patterns.
var Analyzers = []*analysis.Analyzer{
	forMistake("nonpointer", "A decoding target that isn't a pointer", nonPointer),
	forMistake("unsupportedtype", "A type that the format can't hold", unsupportedType),
	forMistake("badtag", "A malformed or duplicate struct tag", badTag),
	forMistake("pooledbytes", "The bytes of a buffer, returned after it has gone back to its pool", pooledBytes),

	forPattern(pattern.MarshalWrite, marshalWrite),
	forPattern(pattern.UnboundedBody, unboundedBody),
	forPattern(pattern.DynamicDecode, dynamicDecode),
	forPattern(pattern.FormatMarshal, formatMarshal),
	forPattern(pattern.Reencode, reencode),
	forPattern(pattern.CallBuffer, callBuffer),
	forPattern(pattern.StringCopy, stringCopy),
	forPattern(pattern.Indent, indent),
	forPattern(pattern.CollectedSlice, collectedSlice),
	forPattern(pattern.BinaryLoop, binaryLoop),
	forPattern(pattern.CSVRows, csvFlush, csvReuse),
	forPattern(pattern.EncodeToString, encodeToString),
	forPattern(pattern.GobPerMessage, gobPerMessage),
	forPattern(pattern.PutAppend, putAppend),
	forPattern(pattern.TextStream, textEncoder, textDecoder),
	forPattern(pattern.CSVBufio, csvBufio),
}

// IsOptional reports whether a check runs only when it is named. These checks are seldom right,
// or their cures gain no speed.
func IsOptional(check *analysis.Analyzer) bool {
	switch check.Name {
	case pattern.CallBuffer.Name, pattern.PutAppend.Name, pattern.CSVBufio.Name:
		return true
	}
	return false
}

// A pass is one check's visit to one package.
type pass struct {
	*source
	analysis *analysis.Pass
	reported map[ast.Node]bool
}

var sourceAnalyzer = &analysis.Analyzer{
	Name:       "brisksource",
	Doc:        "indexes a package for brisk's checks",
	ResultType: reflect.TypeFor[*source](),
	Run:        func(p *analysis.Pass) (any, error) { return newSource(p), nil },
}

func forMistake(name, title string, check func(*pass)) *analysis.Analyzer {
	return newAnalyzer(name, title, "docs/vet.md#"+name, check)
}

func forPattern(p pattern.Pattern, checks ...func(*pass)) *analysis.Analyzer {
	return newAnalyzer(p.Name, p.Title, "docs/guide.md#"+p.Name, checks...)
}

func newAnalyzer(name, title, page string, checks ...func(*pass)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name: name, Doc: title, URL: page,
		Requires: []*analysis.Analyzer{sourceAnalyzer},
		Run: func(a *analysis.Pass) (any, error) {
			p := &pass{a.ResultOf[sourceAnalyzer].(*source), a, map[ast.Node]bool{}}
			for _, check := range checks {
				check(p)
			}
			return nil, nil
		},
	}
}
