package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/brisk-go/brisk/internal/base/etag"
)

// CheckIfMatch returns a [*Problem] with the status 412, for [Fail], if r has an If-Match that lacks the
// ETag of current, or an If-None-Match that has it. Call it before a write, under the lock or in the
// transaction that guards the value. [Patch.Apply] calls it itself.
//
// The ETags are those that [RespondCached] and [Config.WithETags] give current, in any format and coding.
func CheckIfMatch[T any](r *http.Request, current T, c Config) error {
	if r.Header["If-Match"] == nil && r.Header["If-None-Match"] == nil {
		return nil
	}
	c = c.forType(dynamicType(current))
	view, err := viewOf[T](r, c)
	if err != nil {
		return err
	}
	s, v := c.settings(), boxed(current)
	forms := []any{v}
	if view.mask != nil {
		forms = append(forms, view.apply(v))
	}
	body := newBuffer()
	defer body.free()
	var tags []string
	for i, codec := range s.marking {
		// A tag in a format that shows more than JSON would let a client test its guesses.
		if i != s.home && s.guards[i].CheckValue(v) != nil {
			continue
		}
		for _, form := range forms {
			body.bytes, err = codec.Append(body.bytes[:0], form)
			if err == nil {
				tags = append(tags, etag.Of(s.types[i].header, body.bytes))
			} else if i == s.home {
				return internal(err)
			}
		}
	}
	return checkWrite(r, tags...)
}

// CheckIfMatchTag is [CheckIfMatch] for an ETag that the program sets itself, such as `"v7"`.
// It knows the tags that compression makes of that one.
func CheckIfMatchTag(r *http.Request, tag string) error { return checkWrite(r, tag) }

func checkWrite(r *http.Request, tags ...string) error {
	isCurrent := func(listed string) bool {
		return slices.ContainsFunc(tags, func(tag string) bool { return isVariant(listed, tag) })
	}
	if lines := r.Header["If-Match"]; lines != nil && !hasTag(lines, isCurrent, false) {
		return preconditionFailed(lacksTag)
	}
	if hasTag(r.Header["If-None-Match"], isCurrent, true) {
		return preconditionFailed("If-None-Match has the current ETag")
	}
	return nil
}

// variantTag returns the tag of some bytes once they have been indented or compressed.
func variantTag(tag string, pretty bool, c *coding) string {
	if pretty {
		tag = etag.OfVariant(tag, "pretty")
	}
	if c != nil {
		tag = etag.OfVariant(tag, c.name)
	}
	return tag
}

func isVariant(listed, tag string) bool {
	if !strings.HasPrefix(listed, strings.TrimSuffix(tag, `"`)) {
		return false
	}
	return slices.ContainsFunc([]*coding{nil, gzipCoding, zstdCoding}, func(c *coding) bool {
		return listed == variantTag(tag, false, c) || listed == variantTag(tag, true, c)
	})
}

const lacksTag = "If-Match lacks the current ETag"

func preconditionFailed(detail string) *Problem {
	return &Problem{Status: http.StatusPreconditionFailed, Detail: detail}
}

// tag sets the ETag, and reports whether the body is wanted. If not, it has answered r.
// The order is that of RFC 9110, section 13.2.2.
func (c Config) tag(w http.ResponseWriter, r *http.Request, tag string) bool {
	h := w.Header()
	if r.Method != http.MethodPut { // there it would claim that the body was stored byte for byte (section 9.3.4)
		h["Etag"] = []string{tag}
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		return true // its conditions were for before the handler acted
	}
	isCurrent := func(listed string) bool { return listed == tag }
	if lines := r.Header["If-Match"]; lines != nil && !hasTag(lines, isCurrent, false) {
		c.failInstead(w, r, preconditionFailed(lacksTag))
		return false
	}
	if changed, known := changedSince(h, r.Header["If-Unmodified-Since"]); known && changed && r.Header["If-Match"] == nil {
		c.failInstead(w, r, preconditionFailed("there is a change after If-Unmodified-Since"))
		return false
	}
	if lines := r.Header["If-None-Match"]; lines != nil {
		if !hasTag(lines, isCurrent, true) {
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

// hasTag reports whether lists of entity tags take in a current one, which is given with its quotes.
// A list ends at its first fault.
func hasTag(lists []string, isCurrent func(tag string) bool, weakToo bool) bool {
	for _, list := range lists {
		if trimSpace(list) == "*" {
			return true
		}
		for {
			tagOn, weak := strings.CutPrefix(strings.TrimLeft(list, ", \t"), "W/")
			rest, opened := strings.CutPrefix(tagOn, `"`)
			_, rest, closed := strings.Cut(rest, `"`) // it may have commas, and has no escapes
			if !opened || !closed {
				break
			}
			if isCurrent(tagOn[:len(tagOn)-len(rest)]) && (weakToo || !weak) {
				return true
			}
			list = rest
		}
	}
	return false
}
