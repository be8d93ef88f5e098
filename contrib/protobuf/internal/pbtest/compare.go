package pbtest

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/internal/protobuf/prototest"
)

// Diff shows two messages that differ, and is "" for equal ones. It is stricter than proto.Equal:
// their bytes must be equal too, which tells -0 from 0 and one NaN from another.
func Diff(got, want proto.Message) string {
	exact := proto.MarshalOptions{AllowPartial: true, Deterministic: true}
	gotBytes, gotErr := exact.Marshal(got)
	wantBytes, wantErr := exact.Marshal(want)
	if proto.Equal(got, want) && (gotErr == nil) == (wantErr == nil) && (gotErr != nil || bytes.Equal(gotBytes, wantBytes)) {
		return ""
	}
	show := prototext.MarshalOptions{AllowPartial: true, EmitUnknown: true}.Format
	return DiffBytes([]byte(show(got)), []byte(show(want))) + DiffBytes(gotBytes, wantBytes)
}

// DiffBytes shows the first place where got and want differ, and is "" if there is none.
func DiffBytes(got, want []byte) string {
	const context = 100
	if bytes.Equal(got, want) {
		return ""
	}
	at := 0
	for at < len(got) && at < len(want) && got[at] == want[at] {
		at++
	}
	around := func(b []byte) []byte { return b[max(0, at-context):min(len(b), at+context)] }
	return fmt.Sprintf("at byte %d:\n got %q\nwant %q\n", at, around(got), around(want))
}

// Damage returns a changed copy of a message's bytes, which is more often odd than malformed.
func Damage(r *rand.Rand, message []byte) []byte { return prototest.Damage(r, message) }
