package checks

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"io"
	"net/http"
	"strings"

	fastbase64 "github.com/brisk-go/brisk/encoding/base64"
	fast "github.com/brisk-go/brisk/encoding/binary"
)

func BinaryLoop(r io.Reader, values []uint32) {
	for i := range values {
		binary.Read(r, binary.BigEndian, &values[i]) // want binaryloop binary.Read
	}
	for _, v := range values {
		binary.Write(out, binary.BigEndian, v) // want binaryloop binary.Write
	}

	binary.Write(out, binary.BigEndian, values)
	for _, v := range values {
		fast.Write(out, fast.BigEndian, v)
	}
}

func PutAppend(dst []byte, values []uint32) []byte {
	for _, v := range values {
		scratch := make([]byte, 4)
		binary.BigEndian.PutUint32(scratch, v) // want putappend AppendUint32
		dst = append(dst, scratch...)

		var varint [10]byte
		n := fast.PutUvarint(varint[:], uint64(v)) // want putappend AppendUvarint
		dst = append(dst, varint[:n]...)

		var padded [8]byte
		binary.BigEndian.PutUint32(padded[:], v)
		dst = append(dst, padded[:]...)
	}
	return dst
}

func textCodecs(w http.ResponseWriter, r io.Reader) {
	w.Write([]byte(base64.StdEncoding.EncodeToString(kept)))       // want encodetostring
	io.WriteString(w, fastbase64.StdEncoding.EncodeToString(kept)) // want encodetostring
	digits := hex.EncodeToString(kept)                             // want encodetostring
	kept = append(kept, digits...)
	w.Header().Set("ETag", hex.EncodeToString(kept))

	encoder := base64.NewEncoder(base64.StdEncoding, w) // want textstream AppendEncode
	encoder.Write(kept)
	encoder.Close()
	hex.NewEncoder(w).Write(kept)                       // want textstream
	io.ReadAll(hex.NewDecoder(strings.NewReader(text))) // want textstream AppendDecode
	stream := base64.NewEncoder(base64.StdEncoding, w)
	io.Copy(stream, r)
	stream.Close()
}
