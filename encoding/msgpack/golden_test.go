package msgpack_test

import (
	"bytes"
	"encoding/json"
	"math"
	"math/big"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/msgpack"
)

// everything has a field of each sort. The golden files hold it, so it must not change.
type everything struct {
	embedder
	Flag     bool                `json:"flag"`
	Signed   []int64             `msgpack:"signed"`
	Unsigned []uint64            `json:"unsigned"`
	Small    int8                `json:"a name that is longer than thirty-one bytes"`
	Single   []float32           `json:"a name of over sixteen"`
	Double   float64             `json:"double"`
	Texts    []string            `json:"texts"`
	Bytes    []byte              `json:"bytes"`
	Digest   [4]byte             `json:"digest"`
	Times    []time.Time         `json:"times"`
	Nil      []int               `json:"nil"`
	Empty    map[string]string   `json:"empty"`
	Omitted  *string             `json:"omitted,omitempty"`
	Keys     map[int32][2]*point `json:"keys"`
	Any      any                 `json:"any"`
	Patches  []patch             `json:"patches"`
	Numbers  []json.Number       `json:"numbers"`
	JSON     json.RawMessage     `json:"json"`
	Raw      msgpack.RawMessage  `json:"raw"`
	Color    color               `json:"color"`
	Binary   netip.Addr          `json:"binary"`
	Text     *big.Int            `json:"text"`
}

func sample() everything {
	return everything{
		embedder: embedder{base{1}, &Extra{"note", ""}, "name"}, Flag: true,
		Signed:   []int64{0, -1, -33, -129, -32769, math.MinInt64, math.MaxInt64},
		Unsigned: []uint64{127, 128, 256, 65536, 1 << 32, math.MaxUint64},
		Small:    -7, Single: []float32{0.25, -1}, Double: math.Pi,
		Texts: []string{"", "héllo", strings.Repeat("a", 32), strings.Repeat("b", 256)},
		Bytes: []byte{0, 0xff}, Digest: [4]byte{1, 2, 3, 4},
		Times: []time.Time{{}, time.Unix(1e9, 0).UTC(), time.Unix(1e9, 5).UTC()},
		Empty: map[string]string{}, Keys: map[int32][2]*point{-1: {{X: 1, Y: 2}}, 300: {}},
		Any:     map[string]any{"list": []any{nil, 1.5, []byte{1}, msgpack.Extension{Type: 2, Data: []byte{3}}}, "map": map[any]any{int64(1): "one"}},
		Patches: []patch{{}, {brisk.Null[string]()}, {brisk.Some("x")}},
		Numbers: []json.Number{"1", "0.5", "123456789012345678901234567890"},
		JSON:    json.RawMessage(`{"a":1}`), Raw: msgpack.RawMessage{0x91, 0xc3},
		Color: color{1, 2}, Binary: netip.MustParseAddr("192.0.2.1"), Text: big.NewInt(42),
	}
}

// Stored data must decode for ever, so -update adds files and never replaces one.
func TestGolden(t *testing.T) {
	for name, c := range map[string]msgpack.Config{"maps": sorted, "arrays": arrays} {
		path, written := filepath.Join("testdata", name+"-text.msgpack"), marshal(t, c, sample())
		stored, err := os.ReadFile(path)
		if os.IsNotExist(err) && *update {
			stored, err = written, os.WriteFile(path, written, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(written, stored) {
			t.Errorf("%s: wrote\n% x\nwant\n% x", path, written, stored)
		}
	}
	// In maps.msgpack and arrays.msgpack, a type that has both forms has its binary one.
	for _, name := range []string{"maps", "arrays", "maps-text", "arrays-text"} {
		stored, err := os.ReadFile(filepath.Join("testdata", name+".msgpack"))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := decode(t, msgpack.Config{}, stored, reflect.TypeFor[everything]()); err != nil || !reflect.DeepEqual(got, sample()) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}
