package checks

import (
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"encoding/xml"
	"io"
	"time"

	"github.com/brisk-go/brisk"
	"github.com/brisk-go/brisk/encoding/csv"
	fast "github.com/brisk-go/brisk/encoding/json"
	"github.com/brisk-go/brisk/encoding/msgpack"
	"github.com/brisk-go/brisk/encoding/protobuf"
)

func pair() ([]byte, any) { return nil, nil }

func targets[T any](r io.Reader, codec brisk.Codec, generic T, unknown any) {
	json.Unmarshal(kept, item)                    // want nonpointer type Item
	fast.Strict.Unmarshal(kept, map[string]int{}) // want nonpointer
	fast.NewDecoder(r).Decode(items)              // want nonpointer
	xml.NewDecoder(r).DecodeElement(item, nil)    // want nonpointer
	msgpack.Unmarshal(kept, nil)                  // want nonpointer
	codec.Unmarshal(kept, item)                   // want nonpointer
	binary.Read(r, binary.BigEndian, uint32(0))   // want nonpointer

	json.Unmarshal(kept, &item)
	json.Unmarshal(kept, generic)
	json.Unmarshal(kept, unknown)
	json.Unmarshal(pair())
	(*json.Decoder).Decode(json.NewDecoder(r), &item)
	gob.NewDecoder(r).Decode(nil)
	binary.Read(r, binary.BigEndian, kept)
}

type (
	job struct {
		Next  *job
		Steps []struct{ Run func() }
	}
	careful struct {
		Done     chan int `json:"-"`
		Optional func()   `json:",omitzero"`
		hidden   func()
		When     map[time.Time]signal
	}
	shadowed struct {
		*job
		Next, Steps int
	}
	signal chan int
	loop   []loop
	row    struct {
		When brisk.Optional[time.Time]
		Tags []string
	}
	numbered struct {
		ID   int64                     `proto:"1,zigzag"`
		When brisk.Optional[time.Time] `proto:"2"`
		Data []byte                    `proto:"3"`
		Next map[string]*numbered      `proto:"4"`
	}
)

func (signal) MarshalText() ([]byte, error) { return nil, nil }

func values(r io.Reader) {
	json.Marshal(job{})                                // want unsupportedtype func() in the field Steps.Run
	fast.Append(nil, brisk.Some(1i))                   // want unsupportedtype complex128
	json.Marshal(map[Item]int{})                       // want unsupportedtype map[Item]int
	json.Unmarshal(kept, new(chan int))                // want unsupportedtype
	msgpack.Prewarm(item, job{})                       // want unsupportedtype MessagePack
	xml.Marshal(map[string]string{})                   // want unsupportedtype XML
	gob.NewEncoder(out).Encode(struct{ hidden int }{}) // want unsupportedtype gob
	binary.Write(out, binary.BigEndian, len(kept))     // want unsupportedtype no fixed size
	protobuf.Marshal(&item)                            // want unsupportedtype needs a number
	csv.ReadRows[row](r, csv.Config{})                 // want unsupportedtype field Tags

	json.Marshal(careful{})
	json.Marshal(shadowed{})
	json.Marshal(loop{})
	json.Unmarshal(kept, new(job))
	gob.NewEncoder(out).Encode(careful{})
	binary.Write(out, binary.BigEndian, []struct{ A [2]float32 }{})
	protobuf.Marshal(&numbered{})
	csv.ReadRows[Item](r, csv.Config{})
}
