package web

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk/internal/base/etag"
)

// describe sets the headers that say what a body is. A length of -1 is not known.
func describe(h http.Header, contentType string, length int) {
	values := []string{contentType, "nosniff", ""} // one allocation for all
	h["Content-Type"], h["X-Content-Type-Options"] = values[0:1:1], values[1:2:2]
	if length < 0 {
		delete(h, "Content-Length")
		return
	}
	values[2] = strconv.Itoa(length)
	h["Content-Length"] = values[2:]
}

// retagOwn changes a strong ETag that the handler has set, since compression makes other bytes.
func retagOwn(h http.Header, c *coding) {
	if tags := h["Etag"]; len(tags) == 1 && strings.HasPrefix(tags[0], `"`) {
		h["Etag"] = []string{etag.OfVariant(tags[0], c.name)}
	}
}

// vary adds what c negotiates to the headers that a response is already said to depend on.
// It adds one line, since some caches read no more.
func (c Config) vary(h http.Header) {
	lines := h["Vary"]
	needsAccept, needsEncoding := !variesBy(lines, "Accept"), c.compress && !variesBy(lines, "Accept-Encoding")
	var added string
	switch {
	case needsAccept && needsEncoding:
		added = "Accept, Accept-Encoding"
	case needsAccept:
		added = "Accept"
	case needsEncoding:
		added = "Accept-Encoding"
	default:
		return
	}
	h["Vary"] = append(lines[:len(lines):len(lines)], added) // middleware may share its slice
}

func variesBy(lines []string, header string) bool {
	for _, line := range lines {
		for name := range strings.SplitSeq(line, ",") {
			if name = trimSpace(name); name == "*" || strings.EqualFold(name, header) {
				return true
			}
		}
	}
	return false
}
