package briskecho

import (
	"errors"
	"io"
	"math"

	"github.com/labstack/echo/v5"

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
func (s Serializer) Serialize(c *echo.Context, v any, indent string) error {
	encoder := s.Config.NewEncoder(c.Response())
	encoder.SetIndent("", indent)
	return encoder.Encode(v)
}

// Deserialize decodes the request's body, which must be exactly one value, into v.
func (s Serializer) Deserialize(c *echo.Context, v any) error {
	var r io.Reader = c.Request().Body
	if limit := int64(s.Config.Limits().MaxBytes); limit > 0 && limit < math.MaxInt64 {
		r = io.LimitReader(r, limit+1) // enough for Unmarshal to refuse
	}
	body, err := readBody(r)
	if err != nil {
		if echo.StatusCode(err) == 0 { // middleware such as BodyLimit chooses its own
			err = echo.ErrBadRequest.Wrap(err)
		}
		return err
	}
	err = s.Config.Unmarshal(*body, v)
	freeBody(body)
	if err == nil {
		return nil
	}
	if limit, ok := errors.AsType[*brisk.LimitError](err); ok && limit.Limit == "MaxBytes" {
		return echo.ErrStatusRequestEntityTooLarge.Wrap(err)
	}
	return echo.ErrBadRequest.Wrap(err)
}
