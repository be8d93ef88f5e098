//go:build !plan9

// Package awkward has the names that generated code would like to use.
package awkward

import other "github.com/brisk-go/brisk/cmd/brisk/internal/gen/testdata/awkward/json"

var jsongen, briskVAppendV, new int

var _ = (*v).AppendVJSON

type (
	b int
	d struct{ E e }
	e struct{ B set }

	set     struct{ B decoded }
	decoded struct{ B b }

	CodecMethods struct{}
	AppendText   int
)

type v struct {
	D d
	C CodecMethods
	A AppendText
	L other.Level "json:\"l\" note:\"`\""
}
