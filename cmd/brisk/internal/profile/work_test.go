package profile

import (
	"fmt"
	"strings"
	"testing"
)

const (
	briskUnmarshal  = " " + briskModule + "/encoding/json.Unmarshal "
	engineUnmarshal = " encoding/json.Unmarshal " + enginePrefix + "json/jsondec.Unmarshal "
	sdkMethod       = " a.io/SDK/v2/model.(*T).UnmarshalJSON=/go/pkg/mod/a.io/!s!d!k/v2@v2.1.0/model/t.go "
)

func TestWhoDoesTheWork(t *testing.T) {
	for stack, want := range map[string]string{ // the format, library and module, and the commands that reach it
		"main.f encoding/json.Unmarshal":                                         "JSON, encoding/json, your code: migrate go",
		"main.f encoding/json.Unmarshal encoding/json/v2.Unmarshal":              "JSON, encoding/json, your code: migrate go",
		"main.f encoding/json.Unmarshal time.(*Time).UnmarshalJSON":              "JSON, encoding/json, your code: migrate go",
		"main.f encoding/json.Marshal encoding/base64.(*Encoding).Encode":        "JSON, encoding/json, your code: migrate go",
		"main.f encoding/json/v2.Unmarshal":                                      "JSON, encoding/json/v2, your code: migrate go",
		"main.f github.com/goccy/go-json.Marshal":                                "JSON, goccy/go-json, your code: migrate",
		"main.f a.io/client.Do github.com/goccy/go-json.Marshal":                 "JSON, goccy/go-json, a.io/client:",
		"main.f a.io/client.Do=/app/vendor/a.io/client/a.go encoding/json.Valid": "JSON, encoding/json, a.io/client: go",
		"main.f log/slog.(*JSONHandler).Handle encoding/json.(*Encoder).Encode":  "JSON, encoding/json, the standard library: go",
		"main.f sigs.k8s.io/yaml.Marshal encoding/json.Marshal":                  "YAML, encoding/json, sigs.k8s.io/yaml: go",

		"main.f " + officialProto + ".Unmarshal":                                                  "Protobuf, protobuf-go, your code: migrate",
		"main.f " + officialProtojson + ".Marshal " + officialProto + ".Unmarshal":                "JSON, protojson, your code: migrate",
		"main.f github.com/gogo/protobuf/jsonpb.Unmarshal":                                        "JSON, protojson, your code:",
		"main.f google.golang.org/protobuf/encoding/prototext.Marshal":                            "Protobuf, protobuf-go, your code:",
		"google.golang.org/grpc/encoding/proto.(*codecV2).Marshal " + officialProto + ".Size":     "Protobuf, protobuf-go, google.golang.org/grpc/encoding/proto: briskgrpc.Install()",
		"connectrpc.com/connect.(*protoJSONCodec).Marshal " + officialProtojson + ".Marshal":      "JSON, protojson, connectrpc.com/connect: briskconnect.WithCodecs()",
		"main.f " + briskModule + "/contrib/protobuf/protojson.Marshal":                           "JSON, brisk, your code:",
		"main.f " + briskModule + "/contrib/protobuf/proto.Marshal " + officialProto + ".Marshal": "Protobuf, protobuf-go, " + briskModule + ":",

		"main.f encoding/json/v2.Marshal encoding/json/jsontext.(*Encoder).WriteToken":                "JSON, encoding/json/v2, your code: migrate go",
		"main.f encoding/json/v2.MarshalEncode":                                                       "JSON, encoding/json/v2, your code:",
		"main.f encoding/json/jsontext.(*Encoder).WriteToken":                                         "JSON, encoding/json/v2, your code:",
		"main.f a.io/client.Do encoding/json/v2.Unmarshal " + enginePrefix + "json/jsondec.Unmarshal": "JSON, brisk go, a.io/client:",

		"main.f" + briskUnmarshal:                                         "JSON, brisk, your code:",
		"main.f" + briskUnmarshal + "encoding/json.Unmarshal":             "JSON, encoding/json, " + briskModule + ":",
		"main.f" + briskUnmarshal + sdkMethod:                             "JSON, methods, a.io/SDK/v2:",
		"main.f" + briskUnmarshal + sdkMethod + "encoding/json.Unmarshal": "JSON, encoding/json, a.io/SDK/v2: go",

		"main.f" + engineUnmarshal + sdkMethod + engineUnmarshal:         "JSON, brisk go, a.io/SDK/v2:",
		"main.f" + engineUnmarshal + "encoding/json.standardUnmarshal":   "JSON, encoding/json, " + briskModule + ":",
		"main.f encoding/json.Unmarshal encoding/json.standardUnmarshal": "JSON, encoding/json, your code:",

		"main.f encoding/json.Unmarshal" + sdkMethod + "encoding/json.Unmarshal":                         "JSON, encoding/json, a.io/SDK/v2: go",
		"main.f" + sdkMethod + "encoding/json.Unmarshal main.(*T).UnmarshalJSON encoding/json.Unmarshal": "JSON, encoding/json, your code: migrate go",
		strings.Repeat("encoding/json/v2.f ", 64):                                                        "JSON, encoding/json, " + unknownModule + ": go",
	} {
		r := newBuilder().add(100, strings.Fields(stack)...).report(t)
		f := r.Formats[0]
		got := fmt.Sprintf("%s, %s, %s:", f.Format, f.Library, f.Modules[0].Module)
		for _, remedy := range r.Remedies {
			if remedy.Saves.Value > 0 {
				got += " " + strings.Fields(strings.TrimPrefix(remedy.Command, "brisk "))[0]
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", stack, got, want)
		}
	}
}

func TestSavingsFollowFromSamples(t *testing.T) {
	r := newBuilder().
		add(60, strings.Fields("main.f"+briskUnmarshal+sdkMethod+"encoding/json.Unmarshal")...).
		add(15, "main.g", "encoding/json.Marshal").
		add(6, "main.g", "encoding/csv.(*Reader).Read").
		add(19, "main.g").report(t)
	page, err := r.HTML("sdk")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"would save about 12.0% of the CPU time: it reaches 15.0% in encoding/json, if brisk is 3 times as fast; 6.0% in encoding/csv, if brisk is 1.5 times as fast.",
		"would save about 50.0% of the CPU time: it reaches 75.0% in encoding/json, if brisk is 3 times as fast.",
		"decodes JSON with json.Unmarshal (encoding/json, called by a.io/SDK/v2)",
		"called by your code",
	} {
		if !strings.Contains(r.Text(), want) || !strings.Contains(page, want) {
			t.Errorf("the text or the page lacks %q:\n%s", want, r.Text())
		}
	}
}
