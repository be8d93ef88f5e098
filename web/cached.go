package web

import (
	"context"
	"crypto/sha256"
	"net/http"
	"reflect"
	"strings"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/cache"
	"github.com/brisk-go/brisk/encoding/hex"
	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/bypass"
)

// RespondCached is [Respond] with the status 200, for a value whose encodings store keeps under key.
// On a miss it calls load, whose error is sent as by [Fail]. The key must tell apart whatever
// changes the value, such as who is asking.
//
// The response has a strong ETag, unless it is to a PUT. A GET or HEAD gets 304 if its If-None-Match has
// that tag, and 412 if its If-Match lacks it. Set Cache-Control before the call, so that a 304 has it
// too. If Last-Modified is set, the conditions on dates count as well.
//
// ?pretty is served from the cache. A request with ?fields= always calls load and stores nothing,
// so that clients can't fill the cache with variants.
func RespondCached[K comparable, T any](w http.ResponseWriter, r *http.Request,
	store *cache.Encoded[K], key K, load func(context.Context) (T, error), c Config,
) {
	varyByAccept(w.Header())
	view, err := viewOf[T](r, c)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	if view.mask != nil {
		if v, err := load(r.Context()); err != nil {
			c.failInstead(w, r, err)
		} else {
			c.respondTagged(w, r, boxed(v), view)
		}
		return
	}
	var (
		s      = c.settings()
		entry  cache.Entry
		chosen int
	)
	contentType, err := negotiate(r, s.types, s.home, func(i int) (err error) {
		chosen = i
		entry, err = store.Get(r.Context(), key, s.marking[i], func(ctx context.Context) (any, error) {
			// Errors aren't cached, so each request for a format that is unfit would otherwise load in vain.
			if err := s.guards[i].CheckType(reflect.TypeFor[T](), schema.Encoding); err != nil {
				return nil, unfit(err)
			}
			if own, ok := s.codecs[i].(protobuf.Config); ok && reflect.TypeFor[T]().Kind() != reflect.Interface {
				if err := own.Prewarm(*new(T)); err != nil {
					return nil, unfitError{err}
				}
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
		c.sendIndented(w, r, contentType, entry)
	case c.tag(w, r, entry.ETag()):
		describe(w.Header(), contentType, entry.Len())
		if w.WriteHeader(http.StatusOK); r.Method != http.MethodHead {
			_, _ = entry.WriteTo(w) // a client that has left can be told nothing
		}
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

func (c Config) sendIndented(w http.ResponseWriter, r *http.Request, contentType string, entry cache.Entry) {
	if !c.tag(w, r, strings.TrimSuffix(entry.ETag(), `"`)+`-pretty"`) {
		return
	}
	body := newBuffer()
	body.bytes = entry.AppendTo(body.bytes)
	if err := body.prettify(); err != nil {
		c.failInstead(w, r, internal(err))
		return
	}
	body.send(w, r, http.StatusOK, contentType)
}

// respondTagged is for a response that is not cached, and yet has an ETag.
func (c Config) respondTagged(w http.ResponseWriter, r *http.Request, v any, view view) {
	body := newBuffer()
	contentType, err := c.settings().encode(body, r, v, view, c.settings().marking)
	if err != nil {
		c.failInstead(w, r, err)
		return
	}
	hash := sha256.New()
	hash.Write(append([]byte(contentType), 0))
	hash.Write(body.bytes)
	if c.tag(w, r, `"`+hex.EncodeToString(hash.Sum(nil)[:16])+`"`) {
		body.send(w, r, http.StatusOK, contentType)
	} else {
		body.free()
	}
}

// tag sets the ETag, and reports whether the body is wanted. If not, it has answered r.
// The order is that of RFC 9110, section 13.2.2.
func (c Config) tag(w http.ResponseWriter, r *http.Request, etag string) bool {
	h := w.Header()
	if r.Method != http.MethodPut { // there it would claim that the body was stored byte for byte (section 9.3.4)
		h["Etag"] = []string{etag}
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return true // its conditions were for before the handler acted
	}
	if lines := r.Header["If-Match"]; lines != nil && !hasTag(lines, etag, false) {
		c.failInstead(w, r, &Problem{Status: http.StatusPreconditionFailed, Detail: "If-Match lacks the current ETag"})
		return false
	}
	if changed, known := changedSince(h, r.Header["If-Unmodified-Since"]); known && changed && r.Header["If-Match"] == nil {
		c.failInstead(w, r, &Problem{Status: http.StatusPreconditionFailed, Detail: "there is a change after If-Unmodified-Since"})
		return false
	}
	if lines := r.Header["If-None-Match"]; lines != nil {
		if !hasTag(lines, etag, true) {
			return true
		}
	} else if changed, known := changedSince(h, r.Header["If-Modified-Since"]); changed || !known {
		return true
	}
	delete(h, "Content-Type")
	delete(h, "Content-Length")
	w.WriteHeader(http.StatusNotModified)
	return false
}

// changedSince compares a response's Last-Modified with a request's date, if each has just one.
func changedSince(response http.Header, dates []string) (changed, known bool) {
	if len(dates) != 1 || len(response["Last-Modified"]) != 1 {
		return false, false
	}
	modified, err := http.ParseTime(response["Last-Modified"][0])
	date, dateErr := http.ParseTime(dates[0])
	return modified.After(date), err == nil && dateErr == nil
}

// hasTag reports whether lists of entity tags take in the strong tag etag. A list ends at its first fault.
func hasTag(lists []string, etag string, weakToo bool) bool {
	for _, list := range lists {
		if trimSpace(list) == "*" {
			return true
		}
		for {
			rest, weak := strings.CutPrefix(strings.TrimLeft(list, ", \t"), "W/")
			rest, opened := strings.CutPrefix(rest, `"`)
			opaque, rest, closed := strings.Cut(rest, `"`) // it may have commas, and has no escapes
			if !opened || !closed {
				break
			}
			if opaque == etag[1:len(etag)-1] && (weakToo || !weak) {
				return true
			}
			list = rest
		}
	}
	return false
}
