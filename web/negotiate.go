package web

import (
	"errors"
	"net/http"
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
func negotiate(r *http.Request, types []mediaType, home int, try func(i int) error) (contentType string, _ error) {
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
			return contentType, blameProgram(err)
		}
		failures[i] = err
	}
	if ranks[home].specificity == 0 && types[home].name == "application/json" && asksForKindOfJSON(r.Header["Accept"], &types[home]) {
		return types[home].header, blameProgram(try(home))
	}
	cause := errors.Join(failures[:]...)
	if cause != nil { // the client is to blame only if it could have done better
		if err := try(home); err != nil {
			return "", blameProgram(err)
		}
	}
	var left []mediaType
	for i, t := range types {
		if failures[i] == nil {
			left = append(left, t)
		}
	}
	return "", &Problem{
		Status: http.StatusNotAcceptable,
		Detail: "the response has no form that the Accept header allows; try " + names(left),
		Err:    cause,
	}
}

func blameProgram(err error) error {
	if e, ok := err.(unfitError); ok {
		return internal(e.error)
	}
	return err
}
