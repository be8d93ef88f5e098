package web

import (
	"fmt"
	"net/http"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/internal/base/etag"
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
	c.vary(w.Header())
	if status == http.StatusNotModified {
		w.WriteHeader(status)
		return
	}
	c = c.forType(dynamicType(v))
	view, err := viewOf[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	c.respond(w, r, status, boxed(v), view, c.etags && status < http.StatusMultipleChoices)
}

func (c Config) respond(w http.ResponseWriter, r *http.Request, status int, v any, view view, tagged bool) {
	s, out := c.settings(), response{status: status, body: newBuffer()}
	codecs := s.codecs
	if tagged {
		codecs = s.marking
	}
	chosen, contentType, err := s.encode(out.body, r, v, view, codecs)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	out.contentType, out.pretty = contentType, view.pretty && s.types[chosen].json
	if tagged {
		out.tag = etag.Of(s.types[chosen].header, out.body.bytes)
	}
	c.deliver(w, r, out)
}

// A response is a value as its codec has written it.
type response struct {
	status      int
	contentType string
	body        *buffer
	tag         string // of body, or "" to pass over the request's conditions
	pretty      bool   // it is to be indented
}

// deliver indents and compresses a response as far as that is due, and sends it unless the client has it.
func (c Config) deliver(w http.ResponseWriter, r *http.Request, out response) {
	body := out.body
	if out.pretty {
		if err := body.prettify(); err != nil {
			c.failInstead(w, r, internal(err))
			return
		}
	}
	coding := c.codingFor(w, r, len(body.bytes))
	if coding != nil && out.tag == "" {
		retagOwn(w.Header(), coding)
	}
	if out.tag != "" && !c.tag(w, r, variantTag(out.tag, out.pretty, coding)) {
		body.free()
		return
	}
	if coding != nil {
		w.Header()["Content-Encoding"] = []string{coding.name}
		body = newBuffer()
		body.bytes = coding.compress(body.bytes, out.body.bytes)
		out.body.free()
	}
	body.send(w, r, out.status, out.contentType)
}

// boxed returns v as the codecs need it. They can name a union's case only if they see its interface type.
func boxed[T any](v T) any {
	if t := reflect.TypeFor[T](); t.Kind() == reflect.Interface && schema.UnionOf(t) != nil {
		return new(v)
	}
	return v
}

// encode fills body with the form of v that r prefers.
func (s *settings) encode(body *buffer, r *http.Request, v any, view view, codecs []brisk.Codec) (chosen int, contentType string, _ error) {
	masked := view.apply(v)
	return negotiate(r, s.types, s.home, func(i int) (err error) {
		if err = s.guards[i].CheckValue(v); err != nil {
			return unfit(err)
		}
		body.bytes, err = codecs[i].Append(body.bytes[:0], masked)
		return unfit(err)
	})
}
