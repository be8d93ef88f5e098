package webtest

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

// Messages returns seeded generated messages, each of which has a form in JSON.
func Messages(t *testing.T, count int) []*pb.All {
	messages := []*pb.All{{}, {WrittenBy: "</script>&\u2028", Tree: &pb.Tree{Name: strings.Repeat("long ", 20_000)}}}
	for r := rand.New(rand.NewPCG(1, 2)); len(messages) < count; {
		data, err := protobuf.Marshal(prototest.Random(r))
		m := new(pb.All)
		if err != nil || proto.Unmarshal(data, m) != nil {
			t.Fatalf("a plain struct doesn't become its generated twin: %v", err)
		}
		if _, err := protojson.Marshal(m); err != nil { // as for a Value that is NaN
			m.Known, m.Maps = nil, nil
		}
		messages = append(messages, m)
	}
	return messages
}

// MessageBodies returns good, odd and damaged JSON for a pb.All.
func MessageBodies(t *testing.T) []string {
	list := append([]string{
		`{"written_by":"a","far":"1e2"}`, `{"writtenBy":"a","written_by":"b"}`, `{"far":1.5}`, `{"scalars":null}`,
		`{"known":{"time":"noon"}}`, `{"choice":{"text":"a","number":1}}`, "\n\n {\n\"far\": true}",
	}, bodies...)
	r := rand.New(rand.NewPCG(3, 4))
	for i, m := range Messages(t, 30) {
		text, err := protojson.MarshalOptions{UseProtoNames: i%2 == 0, UseEnumNumbers: i%3 == 0, Multiline: i%5 == 0}.Marshal(m)
		if err != nil {
			t.Fatal(err)
		}
		const marks = `{}[]":,\0e-n `
		damaged := bytes.Clone(text)
		damaged[r.IntN(len(text))] = marks[r.IntN(len(marks))]
		list = append(list, string(text), string(damaged), string(text[:r.IntN(len(text))]))
	}
	return list
}

// Steady returns r without what protojson varies from one build to the next: a space after a comma
// outside strings, a second one after a colon, and so the length.
func Steady(r Response) Response {
	r.Header.Del("Content-Length")
	if !strings.Contains(r.Header.Get("Content-Type"), "json") {
		return r
	}
	var body []byte
	inString, escaped := false, false
	for _, c := range []byte(r.Body) {
		if !inString && c == ' ' && (bytes.HasSuffix(body, []byte(",")) || bytes.HasSuffix(body, []byte(": "))) {
			continue
		}
		inString = inString != (c == '"' && !escaped)
		escaped = c == '\\' && !escaped
		body = append(body, c)
	}
	r.Body = string(body)
	return r
}
