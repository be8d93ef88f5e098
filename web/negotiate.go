package web

import (
	"errors"
	"net/http"
	"reflect"

	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// An unfitError says that a format has no form for a value.
type unfitError struct{ error }

func (e unfitError) Unwrap() error { return e.error }

func unfit(err error) error {
	if err == nil {
		return nil
	}
	return unfitError{err}
}

// negotiate tries the types that r accepts, the best first, for as long as they fail with an
// unfitError. That of home is the program's fault, and ends the search: no client should get
// another format because of a bug.
func negotiate(r *http.Request, types []mediaType, home int, try func(i int) error) (chosen int, contentType string, _ error) {
	var (
		ranks    ranking
		failures [maxCodecs]error
	)
	ranks.rank(r.Header["Accept"], types)
	for {
		i, contentType := ranks.next(types)
		if i < 0 {
			break
		}
		err := try(i)
		if _, isUnfit := err.(unfitError); !isUnfit || i == home {
			return i, contentType, blameProgram(err)
		}
		failures[i] = err
	}
	if ranks[home].specificity == 0 && types[home].name == "application/json" && asksForKindOfJSON(r.Header["Accept"], &types[home]) {
		return home, types[home].header, blameProgram(try(home))
	}
	// The client is to blame only if it could have done better, and is told only of what would work.
	if err := try(home); err != nil {
		return 0, "", blameProgram(err)
	}
	var left []mediaType
	for i, t := range types {
		if i == home || failures[i] == nil && try(i) == nil {
			left = append(left, t)
		}
	}
	return 0, "", &Problem{
		Status: http.StatusNotAcceptable,
		Detail: "the response has no form that the Accept header allows; try " + names(left),
		Err:    errors.Join(failures[:]...),
	}
}

// checkEncodable returns an error if t alone shows that codec i has no form for it.
func (s *settings) checkEncodable(i int, t reflect.Type) error {
	if err := s.guards[i].CheckType(t, schema.Encoding); err != nil {
		return err
	}
	if own, ok := s.codecs[i].(protobuf.Config); ok && t.Kind() != reflect.Interface {
		return own.Prewarm(reflect.Zero(t).Interface())
	}
	return nil
}

func blameProgram(err error) error {
	if e, ok := err.(unfitError); ok {
		return internal(e.error)
	}
	return err
}
