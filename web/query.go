package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/brisk-go/brisk"
)

// A view is what the URL asks of a response, as far as the handler allows it.
type view struct {
	pretty bool
	mask   *brisk.Mask // nil for all fields
}

const indent = "  "

// viewOf reads the query itself, since url.Values drops a malformed pair and so would send every field.
func viewOf[T any](r *http.Request, c Config) (v view, _ error) {
	if !c.pretty && !c.fields {
		return v, nil
	}
	var lists []string
	for pair := range strings.SplitSeq(r.URL.RawQuery, "&") {
		key, value, _ := strings.Cut(pair, "=")
		switch key, _ = url.QueryUnescape(key); {
		case key == "pretty" && c.pretty:
			on, err := strconv.ParseBool(value)
			v.pretty = on || err != nil
		case key == "fields" && c.fields:
			lists = append(lists, value)
		}
	}
	if lists == nil {
		return v, nil
	}
	list, err := url.QueryUnescape(strings.Join(lists, ","))
	if err == nil {
		v.mask, err = brisk.NewMask[T](list)
	}
	if err != nil {
		return v, badRequest("the parameter fields is wrong: "+strings.TrimPrefix(err.Error(), "brisk: field mask: "), err)
	}
	return v, nil
}

// apply returns what is to be encoded of value.
func (v view) apply(value any) any {
	if v.mask == nil {
		return value
	}
	return v.mask.Apply(value)
}
