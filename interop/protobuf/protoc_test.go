package protobuf_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/types/descriptorpb"

	"github.com/brisk-go/brisk/encoding/protobuf"
	"github.com/brisk-go/brisk/internal/protobuf/prototest"
	"github.com/brisk-go/brisk/interop/protobuf/pb"
)

func run(t *testing.T, stdin []byte, program string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") != "true" {
		t.Skip(err)
	}
	var stderr strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(stdin), &stderr
	out, err := cmd.Output()
	if err != nil || program == "protoc" && stderr.Len() > 0 {
		t.Fatalf("%v: %v\n%s", cmd, err, &stderr)
	}
	return out
}

func TestProtocAcceptsTheExportedFile(t *testing.T) {
	exported := run(t, nil, "go", "-C", "../..", "run", "./cmd/brisk", "proto", "./internal/protobuf/prototest", "All")
	if !bytes.Equal(exported, must(os.ReadFile("pb/all.proto"))) {
		t.Fatal("pb/all.proto is stale; run go generate there")
	}
	compiled := filepath.Join(t.TempDir(), "all.binpb")
	run(t, nil, "protoc", "-Ipb", "--descriptor_set_out="+compiled, "all.proto")
	var set descriptorpb.FileDescriptorSet
	if err := proto.Unmarshal(must(os.ReadFile(compiled)), &set); err != nil {
		t.Fatal(err)
	}
	if !proto.Equal(set.File[0], protodesc.ToFileDescriptorProto(pb.File_all_proto)) {
		t.Error("pb/all.pb.go is stale; run go generate there")
	}
}

func TestProtocAcceptsAwkwardNames(t *testing.T) {
	run(t, nil, "protoc", "-I../../cmd/brisk/internal/proto/testdata", "--descriptor_set_out="+filepath.Join(t.TempDir(), "out"), "names.proto")
}

// protoc has the runtime of C++, which shares no code with that of Go.
func TestValuesSurviveProtoc(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for i := range 20 {
		want := prototest.Random(r)
		text := run(t, must(protobuf.Marshal(want)), "protoc", "-Ipb", "--decode=prototest.All", "all.proto")
		var got prototest.All
		err := protobuf.Unmarshal(run(t, text, "protoc", "-Ipb", "--encode=prototest.All", "all.proto"), &got)
		if d := prototest.Diff(&got, want); err != nil || d != "" {
			t.Errorf("value %d: %v %s", i, err, d)
		}
	}
}
