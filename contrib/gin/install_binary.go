//go:build !nomsgpack

package briskgin

import (
	"github.com/gin-gonic/gin/binding"

	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

// InstallBinary makes every Gin engine in the process bind MessagePack and Protobuf with brisk, as
// [Binding] describes. It sets variables of Gin's, so call it before serving. JSON stays as it is.
//
// Unlike [Install], it changes which requests succeed and what they decode to. Bodies get a bound,
// a plain struct with proto tags takes Protobuf, and MessagePack is read by brisk's rules, which
// aren't Gin's. docs/integrations.md lists the differences.
//
// It doesn't exist with the build tag nomsgpack, under which Gin's bindings can't be replaced.
func InstallBinary() {
	binding.MsgPack = Binding(msgpack.Config{})
	binding.ProtoBuf = Binding(protobuf.Config{})
}
