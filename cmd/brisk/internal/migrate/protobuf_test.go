package migrate

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

func TestProtobuf(t *testing.T) {
	archive := must(txtar.ParseFile("testdata/protobuf.txtar"))
	dir := extract(t, archive)
	put(t, dir, "go.sum", must(os.ReadFile("../../go.sum")))
	result := checkVerdicts(t, dir, archive)
	wantAll(t, strings.Join(result.Advice, "\n"), "briskgrpc.Install()", " -replace "+briskProtobuf+"=PATH-OF-YOUR-CLONE/contrib/protobuf")
	wantAll(t, string(must(os.ReadFile(filepath.Join(dir, "store/store.go")))), `"`+briskProtobuf+`/proto"`, `"`+briskProtobuf+`/protojson"`)

	replace := "replace " + briskProtobuf + " => " + strconv.Quote(must(filepath.Abs("../../../../contrib/protobuf"))) + "\n"
	put(t, dir, "go.mod", append(must(os.ReadFile(filepath.Join(dir, "go.mod"))), replace...))
	if out, err := goWithBrisk(t, dir, "build", "./..."); err != nil {
		t.Errorf("the result doesn't build: %v\n%s", err, out)
	}
}
