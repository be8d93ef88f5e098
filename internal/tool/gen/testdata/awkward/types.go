//go:build !plan9

// Package awkward has the names that generated code would like to use.
package awkward

import other "github.com/brisk-go/brisk/internal/tool/gen/testdata/awkward/json"

var jsongen, briskVAppendV int

var _ = (*v).AppendVJSON

type (
	b int
	d struct{ E []*e }
	e struct{ B []b }
)

type v struct {
	D d
	L other.Level "json:\"l\" note:\"`\""
}
