package briskgin

import (
	ginjson "github.com/gin-gonic/gin/codec/json"

	"github.com/brisk-go/brisk/encoding/json"
)

// Install makes every Gin engine in the process use brisk for all its JSON, and for binding
// MessagePack and Protobuf as [Binding] describes. It sets variables of Gin's, so call it before serving.
//
// A type that is written for Gin's own MessagePack library, with codec tags or a CodecDecodeSelf
// method, is still decoded by that. With the build tag nomsgpack Gin's bindings can't be replaced,
// and only JSON changes.
//
// brisk reads some MessagePack otherwise than Gin does: see docs/integrations.md.
// [InstallJSON] leaves that as it is.
func Install() {
	InstallJSON(json.Config{})
	installBindings()
}

// InstallJSON is [Install] for JSON alone, with the given settings. Gin's switches
// EnableDecoderUseNumber and EnableDecoderDisallowUnknownFields add to them.
// A body beyond the limit MaxBytes is an [*net/http.MaxBytesError], which Gin answers with 413.
func InstallJSON(config json.Config) { ginjson.API = &jsonAPI{config} }
