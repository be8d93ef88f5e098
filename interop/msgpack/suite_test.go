package msgpack

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/internal/test/corpustest"
)

// TestSuite reads Yusuke Kawasaki's msgpack-test-suite.
func TestSuite(t *testing.T) {
	path := corpustest.Files(t, "msgpack-test-suite/dist/msgpack-test-suite.json")[0]
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var groups map[string][]map[string]any
	d := json.NewDecoder(bytes.NewReader(file))
	if d.UseNumber(); d.Decode(&groups) != nil {
		t.Fatalf("%s is not a test suite", path)
	}
	values, encodings := 0, 0
	for _, group := range groups {
		for _, c := range group {
			var forms [][]byte
			for _, form := range c["msgpack"].([]any) {
				forms = append(forms, unhex(t, form))
			}
			checkCase(t, valueOf(t, c), forms)
			values, encodings = values+1, encodings+len(forms)
		}
	}
	if values != 85 || encodings != 233 {
		t.Errorf("the suite has %d values in %d encodings, want 85 in 233", values, encodings)
	}
}

func checkCase(t *testing.T, want any, forms [][]byte) {
	data, err := msgpack.Marshal(want)
	if err != nil || !slices.ContainsFunc(forms, func(form []byte) bool { return bytes.Equal(form, data) }) {
		t.Errorf("%#v: wrote % x, %v", want, data, err)
	}
	for _, form := range forms {
		var got any
		err := msgpack.Unmarshal(form, &got)
		if f, ok := got.(float64); ok && f == math.Trunc(f) { // the suite lists floats for integers too
			got = int64(f)
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("% x: got %#v, %v; want %#v", form, got, err, want)
		}
		if want == nil {
			continue
		}
		typed := reflect.New(reflect.TypeOf(want))
		if err := msgpack.NewDecoder(bytes.NewReader(form)).Decode(typed.Interface()); err != nil || !reflect.DeepEqual(typed.Elem().Interface(), want) {
			t.Errorf("% x into %T: got %#v, %v", form, want, typed.Elem(), err)
		}
	}
}

func unhex(t *testing.T, dashed any) []byte {
	data, err := hex.DecodeString(strings.ReplaceAll(dashed.(string), "-", ""))
	if err != nil {
		t.Fatal(err)
	}
	return append([]byte{}, data...)
}

// valueOf returns what an interface should get for a case.
func valueOf(t *testing.T, c map[string]any) any {
	if digits, ok := c["bignum"].(string); ok {
		return withNumbers(json.Number(digits))
	}
	for kind, v := range c {
		switch v = withNumbers(v); kind {
		case "msgpack":
		case "binary":
			return unhex(t, v)
		case "timestamp":
			return time.Unix(v.([]any)[0].(int64), v.([]any)[1].(int64)).UTC()
		case "ext":
			return msgpack.Extension{Type: int8(v.([]any)[0].(int64)), Data: unhex(t, v.([]any)[1])}
		default:
			return v
		}
	}
	t.Fatalf("no value in %v", c)
	return nil
}

func withNumbers(v any) any {
	switch v := v.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return n
		} else if n, err := strconv.ParseUint(string(v), 10, 64); err == nil {
			return n
		}
		f, _ := v.Float64() // it is valid JSON
		return f
	case []any:
		for i := range v {
			v[i] = withNumbers(v[i])
		}
	case map[string]any:
		for k := range v {
			v[k] = withNumbers(v[k])
		}
	}
	return v
}
