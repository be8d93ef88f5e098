package briskgin

import (
	"io"

	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/brisk-go/brisk/encoding/json"
)

// jsonAPI is a Config with the result types that Gin asks for.
type jsonAPI struct{ json.Config }

func (a *jsonAPI) NewEncoder(w io.Writer) ginjson.Encoder { return a.Config.NewEncoder(w) }

func (a *jsonAPI) NewDecoder(r io.Reader) ginjson.Decoder { return decoder{a.Config.NewDecoder(r)} }

type decoder struct{ *json.Decoder }

func (d decoder) Decode(v any) error { return markTooLarge(d.Decoder.Decode(v)) }
