package json

import (
	"fmt"
	"reflect"
	"strconv"
	"time"

	"github.com/brisk-go/brisk/internal/base/schema"
	"github.com/brisk-go/brisk/internal/json/jsonenc"
)

// An Appender encodes itself with no allocation. brisk calls its method in preference to
// MarshalJSON and MarshalText, and checks and compacts what it appends, as it does theirs.
//
// Only a method that the type itself declares counts. A struct that merely embeds an Appender
// is encoded as if there were no such method. The method must not keep dst.
type Appender interface {
	AppendBriskJSON(dst []byte) ([]byte, error)
}

var _ schema.Appender = Appender(nil)

// AppendString appends s as [Marshal] writes it. strconv.AppendQuote does not write JSON,
// though its AppendInt, AppendUint and AppendBool do.
func AppendString(dst []byte, s string) []byte { return jsonenc.AppendString(dst, s) }

// AppendFloat appends f, a float of bitSize 32 or 64, with precision digits after the point, up
// to 15. A precision of -1 gives what [Marshal] writes. NaN and the infinities are an
// [UnsupportedValueError]. On an error it returns dst unchanged.
func AppendFloat(dst []byte, f float64, precision, bitSize int) ([]byte, error) {
	if precision < -1 || precision > schema.MaxPrecision || bitSize != 32 && bitSize != 64 {
		return dst, fmt.Errorf("json: AppendFloat takes a precision from -1 to 15 and 32 or 64 bits, not %d and %d", precision, bitSize)
	}
	out, ok := jsonenc.AppendFloat(dst, f, precision, bitSize == 32)
	if !ok {
		return dst, &UnsupportedValueError{Value: reflect.ValueOf(f), Str: strconv.FormatFloat(f, 'g', -1, bitSize)}
	}
	return out, nil
}

// AppendTime appends t as [Marshal] writes it. If RFC 3339 can't hold t, it returns dst and an error.
func AppendTime(dst []byte, t time.Time) ([]byte, error) {
	out, ok := jsonenc.AppendTime(dst, t)
	if !ok {
		_, err := t.MarshalJSON()
		return dst, err
	}
	return out, nil
}
