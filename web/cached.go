package web

import (
	"context"
	"net/http"
	"reflect"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/internal/http/bypass"
)

// RespondCached is [Respond] with the status 200, for a value whose encodings store keeps under key.
// On a miss it calls load, whose error is sent as by [Fail]. The key must tell apart whatever
// changes the value, such as who is asking.
//
// The response has a strong ETag, unless it is to a PUT. A GET or HEAD gets 304 if its If-None-Match has
// that tag, and 412 if its If-Match lacks it. Set Cache-Control before the call, so that a 304 has it
// too. If Last-Modified is set, the conditions on dates count as well.
//
// With [Config.WithCompression], store keeps each compressed variant too, which has an ETag of its own.
// ?pretty is served from the cache. A request with ?fields= always calls load and stores nothing,
// so that clients can't fill the cache with variants.
func RespondCached[K comparable, T any](w http.ResponseWriter, r *http.Request,
	store *cache.Encoded[K], key K, load func(context.Context) (T, error), c Config,
) {
	c.vary(w.Header())
	c = c.forType(reflect.TypeFor[T]())
	view, err := viewOf[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	if view.mask != nil {
		if v, err := load(r.Context()); err != nil {
			c.failInstead(w, r, err)
		} else {
			c.respond(w, r, http.StatusOK, boxed(v), view, true)
		}
		return
	}
	s := c.settings()
	var entry cache.Entry
	chosen, contentType, err := negotiate(r, s.types, s.home, func(i int) (err error) {
		entry, err = store.Get(r.Context(), key, s.marking[i], func(ctx context.Context) (any, error) {
			// Errors aren't cached, so each request for a format that is unfit would otherwise load in vain.
			if err := s.checkEncodable(i, reflect.TypeFor[T]()); err != nil {
				return nil, unfit(err)
			}
			v, err := load(ctx)
			return boxed(v), err
		})
		return err
	})
	switch {
	case err != nil:
		c.failInstead(w, r, err)
	case view.pretty && s.types[chosen].json:
		body := newBuffer()
		body.bytes = entry.AppendTo(body.bytes)
		c.deliver(w, r, response{status: http.StatusOK, contentType: contentType, body: body, tag: entry.ETag(), pretty: true})
	default:
		sendEntry(w, r, store, key, entry, contentType, c)
	}
}

// sendEntry sends entry or its compressed variant, unless the client has that.
func sendEntry[K comparable](w http.ResponseWriter, r *http.Request,
	store *cache.Encoded[K], key K, entry cache.Entry, contentType string, c Config,
) {
	coding := c.codingFor(w, r, entry.Len())
	if !c.tag(w, r, variantTag(entry.ETag(), false, coding)) {
		return
	}
	if coding != nil {
		var err error
		entry, err = store.Variant(r.Context(), key, entry, coding.name, func(plain []byte) ([]byte, error) {
			return coding.compress(nil, plain), nil
		})
		if err != nil {
			c.failInstead(w, r, err)
			return
		}
		w.Header()["Content-Encoding"] = []string{coding.name}
	}
	describe(w.Header(), contentType, entry.Len())
	if w.WriteHeader(http.StatusOK); r.Method != http.MethodHead {
		_, _ = entry.WriteTo(w) // a client that has left can be told nothing
	}
}

// A markingCodec makes its errors differ from those of a load, which the cache returns alike.
type markingCodec struct {
	brisk.Codec
	guard *bypass.Guard
}

func (c markingCodec) Marshal(v any) ([]byte, error) {
	if err := c.guard.CheckValue(v); err != nil {
		return nil, unfit(err)
	}
	data, err := c.Codec.Marshal(v)
	return data, unfit(err)
}
