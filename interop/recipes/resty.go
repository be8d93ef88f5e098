package recipes

import (
	"github.com/go-resty/resty/v2"

	"github.com/brisk-go/brisk/encoding/json"
)

func newClient() *resty.Client {
	return resty.New().SetJSONMarshaler(json.Marshal).SetJSONUnmarshaler(json.Unmarshal)
}
