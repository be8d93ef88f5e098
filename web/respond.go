package web

import (
	"fmt"
	"net/http"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// Respond answers r with v, in the format that its Accept header prefers. It encodes v before it
// sends the status, so a value that can't be encoded is a 500, and a response has a Content-Length.
//
// A format that has no form for v, as Protobuf has none for a slice, is passed over for the client's
// next choice. So is one that would get around v's JSON form: see [Config.WithCodecs].
// If none is left the answer is 406. The statuses 204, 205 and 304 have no body.
//
// The names in ?fields= are those of T, or of its elements, so an interface type has none.
func Respond[T any](w http.ResponseWriter, r *http.Request, status int, v T, c Config) {
	switch {
	case status < 200 || status > 599:
		c.failInstead(w, r, internal(fmt.Errorf("web: Respond can't send the status %d", status)))
		return
	case status == http.StatusNoContent || status == http.StatusResetContent:
		w.WriteHeader(status)
		return
	}
	varyByAccept(w.Header())
	if status == http.StatusNotModified {
		w.WriteHeader(status)
		return
	}
	view, err := viewOf[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	body := newBuffer()
	contentType, err := c.settings().encode(body, r, boxed(v), view, c.settings().codecs)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	body.send(w, r, status, contentType)
}

// boxed returns v as the codecs need it. They can name a union's case only if they see its interface type.
func boxed[T any](v T) any {
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Interface && schema.UnionOf(t) != nil {
		return new(v)
	}
	return v
}

// encode fills body with the form of v that r prefers.
func (s *settings) encode(body *buffer, r *http.Request, v any, view view, codecs []brisk.Codec) (contentType string, _ error) {
	masked := view.apply(v)
	return negotiate(r, s.types, s.home, func(i int) (err error) {
		if err = s.guards[i].CheckValue(v); err != nil {
			return unfit(err)
		}
		body.bytes, err = codecs[i].Append(body.bytes[:0], masked)
		if err == nil && s.types[i].json && view.pretty {
			err = body.prettify()
		}
		return unfit(err)
	})
}
