package protoschema

import (
	"fmt"
	"reflect"

	"github.com/brisk-go/brisk/internal/base/format"
	"github.com/brisk-go/brisk/internal/base/mem"
	"github.com/brisk-go/brisk/internal/base/schema"
)

// CheckEmbedding returns an error if t counts as a generated message because it embeds one, and has
// a field beside that. The official runtime sees only the embedded message, and would drop the field.
func CheckEmbedding(t reflect.Type) error {
	return embeddings.Load(t, func(t reflect.Type) verdict { return verdict{checkEmbedding(t)} }).err
}

type verdict struct{ err error }

var embeddings mem.Memo[verdict]

func checkEmbedding(root reflect.Type) error {
	for t, enter := range schema.Walk(schema.Indirect(root)) {
		if t.Kind() != reflect.Struct || schema.Declares(t, findProtoReflect) || schema.Declares(t, findProtoMessage) {
			continue
		}
		hasMessage := false
		for f := range t.Fields() {
			tag, isTagged := f.Tag.Lookup(format.Protobuf.Rules.Key)
			switch {
			case f.Anonymous && !hasMessage && isMessage(f.Type):
				hasMessage = true
				enter(schema.Indirect(f.Type))
			case tag != "-" && (isTagged || f.IsExported() || promotes(StructField{Type: Reflected{f.Type}, Embedded: f.Anonymous})):
				return fmt.Errorf(`protobuf: %v embeds a generated message, so its field %s would be lost; move it into the message, or tag it proto:"-"`, t, f.Name)
			}
		}
	}
	return nil
}

func findProtoReflect(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("ProtoReflect") }
func findProtoMessage(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("ProtoMessage") }

func isMessage(t reflect.Type) bool {
	if t.Kind() == reflect.Struct {
		t = reflect.PointerTo(t)
	}
	_, isNew := findProtoReflect(t)
	_, isOld := findProtoMessage(t)
	return isNew || isOld
}
