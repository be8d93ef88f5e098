package briskgin

import (
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/brisk-go/brisk/encoding/json"
)

// Install makes every Gin engine in the process use brisk for all its JSON, with the same results.
// It sets a variable of Gin's, so call it before serving. Other formats stay as they are.
func Install() { InstallJSON(json.Config{}) }

// InstallJSON is [Install] with the given settings. Gin's switches
// EnableDecoderUseNumber and EnableDecoderDisallowUnknownFields add to them.
// A body beyond the limit MaxBytes is an [*net/http.MaxBytesError], which Gin answers with 413.
func InstallJSON(config json.Config) { ginjson.API = &jsonAPI{config} }
