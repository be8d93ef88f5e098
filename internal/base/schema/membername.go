package schema

import (
	"encoding"
	"fmt"
	"reflect"
	"strconv"
)

// MemberName returns the name that a map's key has in JSON.
func MemberName(key reflect.Value) string {
	if key.Kind() == reflect.String {
		return key.String()
	}
	if writer, ok := reflect.TypeAssert[encoding.TextMarshaler](key); ok && (key.Kind() != reflect.Pointer || !key.IsNil()) {
		text, _ := writer.MarshalText() // an error leaves the name empty
		return string(text)
	}
	if key.CanInt() {
		return strconv.FormatInt(key.Int(), 10)
	} else if key.CanUint() {
		return strconv.FormatUint(key.Uint(), 10)
	}
	return fmt.Sprint(key)
}
