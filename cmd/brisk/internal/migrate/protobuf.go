package migrate

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

const briskProtobuf = briskModule + "/contrib/protobuf"

var protoSource = generatedSource("proto", "proto", `Bool CheckInitialized ClearExtension Clone CloneOf Equal Error Float32 Float64
	GetExtension HasExtension Int32 Int64 Marshal Merge Message MessageName RangeExtensions Reset SetExtension Size String
	Uint32 Uint64 Unmarshal ValueOrDefault ValueOrDefaultBytes ValueOrNil
	MarshalOptions MarshalOptions.AllowPartial MarshalOptions.Deterministic MarshalOptions.UseCachedSize
	MarshalOptions.Marshal MarshalOptions.MarshalAppend MarshalOptions.MarshalState MarshalOptions.Size
	UnmarshalOptions UnmarshalOptions.AllowPartial UnmarshalOptions.DiscardUnknown UnmarshalOptions.Merge
	UnmarshalOptions.NoLazyDecoding UnmarshalOptions.RecursionLimit UnmarshalOptions.Resolver
	UnmarshalOptions.Unmarshal UnmarshalOptions.UnmarshalState`, "UnmarshalOptions.SharedBlocks")

var protojsonSource = generatedSource("encoding/protojson", "protojson", `Format Marshal Unmarshal
	MarshalOptions MarshalOptions.AllowPartial MarshalOptions.EmitDefaultValues MarshalOptions.EmitUnpopulated
	MarshalOptions.Indent MarshalOptions.Multiline MarshalOptions.NoUnkeyedLiterals MarshalOptions.Resolver
	MarshalOptions.UseEnumNumbers MarshalOptions.UseProtoNames
	MarshalOptions.Format MarshalOptions.Marshal MarshalOptions.MarshalAppend
	UnmarshalOptions UnmarshalOptions.AllowPartial UnmarshalOptions.DiscardUnknown UnmarshalOptions.NoUnkeyedLiterals
	UnmarshalOptions.RecursionLimit UnmarshalOptions.Resolver UnmarshalOptions.Unmarshal`, "")

// generatedSource describes a package of the official Protobuf runtime, by its folder there and in contrib/protobuf.
func generatedSource(official, ours, shared, added string) *source {
	path := "google.golang.org/protobuf/" + official
	return &source{
		path:    path,
		dropIn:  &dropIn{path, strings.Fields(shared), strings.Fields(added)},
		own:     []string{"MarshalOptions", "UnmarshalOptions"},
		contrib: briskProtobuf + "/" + ours,
	}
}

// hosts call the official runtime themselves, each until it is given a line.
var hosts = []struct{ path, folder, line string }{
	{"google.golang.org/grpc", "grpc", "briskgrpc.Install()"},
	{"github.com/grpc-ecosystem/grpc-gateway/v2/runtime", "gateway", "runtime.NewServeMux(briskgateway.WithJSON())"},
	{"connectrpc.com/connect", "connect", "briskconnect.WithCodecs(), as an option of each handler and client"},
}

// hostAdvice returns a paragraph on the hosts that the user's packages import without their adapters, if any.
func (m *migration) hostAdvice() []string {
	imported := func(path string) bool {
		return slices.ContainsFunc(m.builds[0].own, func(pkg *packages.Package) bool { return pkg.Imports[path] != nil })
	}
	lines := ""
	for _, host := range hosts {
		if adapter := briskModule + "/contrib/" + host.folder; imported(host.path) && !imported(adapter) {
			lines += "\n\t" + host.line + ", from " + adapter
		}
	}
	if lines == "" {
		return nil
	}
	return []string{"No swap reaches the messages that a framework encodes itself. Add a line for each (see docs/generated.md):" + lines}
}
