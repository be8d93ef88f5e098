package briskecho

import (
	"errors"
	"math"

	"github.com/labstack/echo/v5"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/internal/base/limit"
	"github.com/brisk-go/brisk/internal/http/httpbody"
)

// A Serializer is an [echo.JSONSerializer]. The zero one behaves as [echo.DefaultJSONSerializer] does.
type Serializer struct {
	// Config holds the settings. A body beyond its limit MaxBytes gets status 413.
	Config json.Config
}

var _ echo.JSONSerializer = Serializer{}

// Serialize writes the JSON of v and a newline to the response, or nothing if v can't be encoded.
func (s Serializer) Serialize(c *echo.Context, v any, indent string) error {
	encoder := s.Config.NewEncoder(c.Response())
	encoder.SetIndent("", indent)
	return encoder.Encode(v)
}

// Deserialize decodes the request's body, which must be exactly one value, into v.
func (s Serializer) Deserialize(c *echo.Context, v any) error {
	body, err := httpbody.Read(c.Request().Body, limit.Or(s.Config.Limits().MaxBytes, math.MaxInt))
	if err == nil {
		err = s.Config.Unmarshal(body, v)
		httpbody.Free(body)
	} else if echo.StatusCode(err) != 0 { // middleware such as BodyLimit chooses its own
		return err
	}
	if err == nil {
		return nil
	}
	if passed, ok := errors.AsType[*brisk.LimitError](err); ok && passed.Limit == "MaxBytes" {
		return echo.ErrStatusRequestEntityTooLarge.Wrap(err)
	}
	return echo.ErrBadRequest.Wrap(err)
}
