package briskecho

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
)

// A Serializer is an [echo.JSONSerializer]. The zero one behaves as [echo.DefaultJSONSerializer] does.
type Serializer struct {
	// Config holds the settings. A body beyond its limit MaxBytes gets status 413.
	Config json.Config
}

var _ echo.JSONSerializer = Serializer{}

// Serialize writes the JSON of v and a newline to the response, or nothing if v can't be encoded.
func (s Serializer) Serialize(c echo.Context, v any, indent string) error {
	encoder := s.Config.NewEncoder(c.Response())
	encoder.SetIndent("", indent)
	return encoder.Encode(v)
}

// Deserialize decodes the first value of the request's body into v, and ignores what follows it.
func (s Serializer) Deserialize(c echo.Context, v any) error {
	err := s.Config.NewDecoder(c.Request().Body).Decode(v)

	// Clients see these messages, so they are Echo's to the letter.
	switch e := err.(type) {
	case *json.SyntaxError:
		return badRequest(e, "Syntax error: offset=%d, error=%v", e.Offset, e)
	case *json.UnmarshalTypeError:
		return badRequest(e, "Unmarshal type error: expected=%v, got=%s, field=%s, offset=%d", e.Type, e.Value, e.Field, e.Offset)
	}
	if limit, ok := errors.AsType[*brisk.LimitError](err); ok && limit.Limit == "MaxBytes" {
		return echo.ErrStatusRequestEntityTooLarge.WithInternal(err)
	}
	return err
}

func badRequest(cause error, format string, args ...any) error {
	return &echo.HTTPError{Code: http.StatusBadRequest, Message: fmt.Sprintf(format, args...), Internal: cause}
}
