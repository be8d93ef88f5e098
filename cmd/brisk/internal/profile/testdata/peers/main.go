// Peers profiles other libraries, each under the label "scenario". It needs the modules of bench/.
//
//	peers cpu FILE
package main

import (
	"bytes"
	"context"
	"encoding/base64"
	"encoding/csv"
	"log"
	"log/slog"
	"os"
	"runtime/pprof"
	"time"

	"github.com/bytedance/sonic"
	goccy "github.com/goccy/go-json"
	jsoniter "github.com/json-iterator/go"
	segmentio "github.com/segmentio/encoding/json"
	shamaton "github.com/shamaton/msgpack/v3"
	vmihailenco "github.com/vmihailenco/msgpack/v5"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/brisk-go/brisk/encoding/msgpack"
)

type message struct {
	Text  string
	Loose any
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func run(name string, step func()) {
	pprof.Do(context.Background(), pprof.Labels("scenario", name), func(context.Context) {
		for start := time.Now(); time.Since(start) < 3*time.Second; {
			for range 100 {
				step()
			}
		}
	})
}

func main() {
	loose := map[string]any{"a": 1.5, "b": []any{"x", 2.5, map[string]any{"c": `"quoted"`}}}
	both := func(name string, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error) {
		run(name, func() { check(unmarshal(must(marshal(&message{"text", loose})), new(message))) })
	}
	out := must(os.Create(os.Args[2]))
	check(pprof.StartCPUProfile(out))
	both("sonic", sonic.Marshal, sonic.Unmarshal)
	both("goccy", goccy.Marshal, goccy.Unmarshal)
	both("jsoniter", jsoniter.Marshal, jsoniter.Unmarshal)
	both("segmentio", segmentio.Marshal, segmentio.Unmarshal)
	both("vmihailenco", vmihailenco.Marshal, vmihailenco.Unmarshal)
	both("shamaton", shamaton.Marshal, shamaton.Unmarshal)
	both("brisk", msgpack.Marshal, msgpack.Unmarshal)

	value := must(structpb.NewStruct(loose))
	run("protobuf", func() { check(proto.Unmarshal(must(proto.Marshal(value)), new(structpb.Struct))) })
	run("protojson", func() { check(protojson.Unmarshal(must(protojson.Marshal(value)), new(structpb.Struct))) })
	run("clone", func() { proto.Equal(value, proto.Clone(value)) })

	var buffer bytes.Buffer
	blob, table := make([]byte, 4096), [][]string{{"a", "b,c"}, {"d", "e"}}
	run("base64", func() { must(base64.StdEncoding.DecodeString(base64.StdEncoding.EncodeToString(blob))) })
	run("csv", func() {
		check(csv.NewWriter(&buffer).WriteAll(table))
		must(csv.NewReader(&buffer).ReadAll())
	})
	logger := slog.New(slog.NewJSONHandler(&buffer, nil))
	run("slog", func() {
		buffer.Reset()
		logger.Info("text", "loose", loose)
	})
	pprof.StopCPUProfile()
	check(out.Close())
}
