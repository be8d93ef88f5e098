package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"slices"

	"github.com/brisk-go/brisk/encoding/json"
)

// A Problem is an error that is meant for a client, in the form of RFC 9457.
// Everything but Err is sent, as application/problem+json.
type Problem struct {
	// Type is a URI for the kind of problem. Without one, the status says it all.
	Type string `json:"type,omitempty"`
	// Title sums up that kind. If it is empty, the status's phrase is sent.
	Title string `json:"title,omitempty"`
	// Status is from 400 to 599. Any other is sent as 500.
	Status int `json:"status,omitempty"`
	// Detail says what went wrong this time.
	Detail string `json:"detail,omitempty"`
	// Instance is a URI for this occurrence.
	Instance string `json:"instance,omitempty"`
	// Errors are the places in the request's body that are at fault.
	Errors []FieldError `json:"errors,omitempty"`
	// Extensions are further members for [Fail] to send. One with a name of those above is left out.
	Extensions map[string]any `json:"-"`
	// Err is the cause, for your logs.
	Err error `json:"-"`

	hint struct{ key, value string } // a header that says what would be taken
}

// Error includes the cause, so it is for logs and not for clients.
func (p *Problem) Error() string {
	text := fmt.Sprintf("%d %s", p.Status, cmp.Or(p.Title, phrase(p.Status)))
	if p.Detail != "" {
		text += ": " + p.Detail
	}
	if p.Err != nil {
		text += ": " + p.Err.Error()
	}
	return text
}

// Unwrap returns Err.
func (p *Problem) Unwrap() error { return p.Err }

// A FieldError says what is wrong at one place in a request's body. Its text is sent to the client.
// To report several, use [errors.Join].
type FieldError struct {
	// Pointer is a JSON Pointer such as "/items/2/price", or "" for the whole body.
	Pointer string `json:"pointer"`
	// Detail says what is wrong there, such as "must be positive".
	Detail string `json:"detail"`
}

func (e FieldError) Error() string {
	if e.Pointer == "" {
		return e.Detail
	}
	return e.Pointer + ": " + e.Detail
}

// Fail answers r with err as a problem, whatever the client accepts, and reports it. The response
// is that of the first row that fits:
//
//	err is or wraps a *Problem              that problem
//	one or more FieldErrors                 422, with the first 100
//	an *http.MaxBytesError                  413
//	any error, once the client has left     499, so that it isn't counted as the server's
//	context.DeadlineExceeded                503, with no detail
//	anything else                           500, with no detail
func Fail(w http.ResponseWriter, r *http.Request, err error, c Config) {
	p := problemOf(r.Context(), err)
	body, err := p.encode()
	if err != nil {
		p = problemOf(r.Context(), internal(errors.Join(err, p)))
		body, _ = p.encode() // it has no extensions
	}
	c.report(r, p)
	if p.hint.key != "" {
		w.Header().Set(p.hint.key, p.hint.value)
	}
	(&buffer{body}).send(w, r, p.Status, problemType)
}

const problemType = "application/problem+json"

// failInstead is Fail in place of a response that the handler may have set headers for.
func (c Config) failInstead(w http.ResponseWriter, r *http.Request, err error) {
	h := w.Header()
	for _, key := range []string{"Etag", "Last-Modified", "Expires", "Content-Disposition", "Content-Location"} {
		delete(h, key)
	}
	if h["Cache-Control"] != nil {
		h.Set("Cache-Control", "no-store")
	}
	Fail(w, r, err, c)
}

func (c Config) report(r *http.Request, p *Problem) {
	if report := c.settings().report; report != nil {
		report(r, p)
	} else if p.Status >= http.StatusInternalServerError {
		slog.ErrorContext(r.Context(), "web: request failed", "method", r.Method, "path", r.URL.Path, "error", p.Error())
	}
}

// statusClientLeft is not in any RFC. Proxies log it for a request that its client gave up.
const statusClientLeft = 499

// problemOf returns a new Problem for err, with a status and a title.
func problemOf(ctx context.Context, err error) *Problem {
	p := told(err)
	if p == nil {
		p = internal(err)
		if tooLong, ok := errors.AsType[*http.MaxBytesError](err); ok {
			p = tooLarge(tooLong.Limit, err)
		} else if ctx.Err() == context.Canceled {
			p.Status = statusClientLeft
		} else if errors.Is(err, context.DeadlineExceeded) {
			p.Status = http.StatusServiceUnavailable
		}
	}
	if p.Status < 400 || p.Status > 599 {
		p.Status = http.StatusInternalServerError
	}
	p.Title = cmp.Or(p.Title, phrase(p.Status))
	return p
}

// told returns a new Problem with what err has to tell a client, or nil if it has nothing.
func told(err error) *Problem {
	if own, ok := errors.AsType[*Problem](err); ok {
		if own == nil {
			return internal(errors.New("web: the error is a nil *Problem"))
		}
		p := *own // which may be shared
		if err != error(own) {
			p.Err = err
		}
		return &p
	}
	if fields := appendFieldErrors(nil, err); fields != nil {
		return invalid(fields, err)
	}
	return nil
}

const maxFieldErrors = 100

func appendFieldErrors(list []FieldError, err error) []FieldError {
	if len(list) == maxFieldErrors {
		return list
	}
	switch e := err.(type) {
	case FieldError:
		return append(list, e)
	case *FieldError:
		if e != nil {
			return append(list, *e)
		}
	case *partError:
		return e.appendFieldErrors(list)
	case interface{ Unwrap() error }:
		return appendFieldErrors(list, e.Unwrap())
	case interface{ Unwrap() []error }:
		for _, each := range e.Unwrap() {
			list = appendFieldErrors(list, each)
		}
	}
	return list
}

func internal(cause error) *Problem {
	return &Problem{Status: http.StatusInternalServerError, Err: cause}
}

func badRequest(detail string, cause error) *Problem {
	return &Problem{Status: http.StatusBadRequest, Detail: detail, Err: cause}
}

func invalid(fields []FieldError, cause error) *Problem {
	return &Problem{Status: http.StatusUnprocessableEntity, Detail: "the body is not valid", Errors: fields, Err: cause}
}

func tooLarge(limit int64, cause error) *Problem {
	return &Problem{Status: http.StatusRequestEntityTooLarge, Detail: fmt.Sprintf("the body has more than %d bytes", limit), Err: cause}
}

// phrase has RFC 9110's words where net/http keeps older ones.
func phrase(status int) string {
	switch status {
	case http.StatusRequestEntityTooLarge:
		return "Content Too Large"
	case http.StatusRequestURITooLong:
		return "URI Too Long"
	case http.StatusRequestedRangeNotSatisfiable:
		return "Range Not Satisfiable"
	case http.StatusUnprocessableEntity:
		return "Unprocessable Content"
	case statusClientLeft:
		return "Client Closed Request"
	}
	return http.StatusText(status)
}

var standardMembers = []string{"type", "title", "status", "detail", "instance", "errors"}

// encode needs p to have a status, so that its object is not empty.
func (p *Problem) encode() ([]byte, error) {
	body, err := json.Marshal(p)
	for _, name := range slices.Sorted(maps.Keys(p.Extensions)) {
		if err == nil && !slices.Contains(standardMembers, name) {
			body[len(body)-1] = ','
			body, err = json.Append(append(json.AppendString(body, name), ':'), p.Extensions[name])
			body = append(body, '}')
		}
	}
	return body, err
}
