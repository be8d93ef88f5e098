package bypass

import (
	"reflect"
	"strings"

	"github.com/brisk-go/brisk/internal/base/schema"
)

// Serves reports whether the codec is a [Server] of t, and would get around none of t's own JSON methods.
func (g *Guard) Serves(t reflect.Type) bool {
	return g.server != nil && g.served.Load(t, func(t reflect.Type) bool {
		return g.claims(t) && !mayHideInJSON(schema.Indirect(t))
	})
}

func (g *Guard) claims(t reflect.Type) bool {
	return g.server != nil && (g.server.Serves(t) || g.server.Serves(reflect.PointerTo(t)))
}

// mayHideInJSON reports whether someone has given t a JSON method, which no Server calls.
// Those of Protobuf's well-known types only follow its JSON mapping.
func mayHideInJSON(t reflect.Type) bool {
	hasMethod := jsonMethod(t, schema.Encoding) != noMethod || jsonMethod(t, schema.Decoding) != noMethod
	return hasMethod && !optsOut(t) && !strings.HasPrefix(t.PkgPath(), "google.golang.org/protobuf/")
}
