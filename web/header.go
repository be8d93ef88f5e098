package web

import (
	"net/http"
	"strconv"
	"strings"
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

// varyByAccept adds Accept to what a response is already said to depend on.
func varyByAccept(h http.Header) {
	lines := h["Vary"]
	for _, line := range lines {
		for name := range strings.SplitSeq(line, ",") {
			if name = trimSpace(name); name == "*" || strings.EqualFold(name, "Accept") {
				return
			}
		}
	}
	h["Vary"] = append(lines[:len(lines):len(lines)], "Accept") // middleware may share its slice
}
