package migrate

import (
	"go/format"
	"strings"
	"testing"
)

func TestRewriteImports(t *testing.T) {
	swaps := map[string]swap{}
	for _, s := range sources {
		swaps[s.path] = swap{path: s.target()}
	}
	// | ends a line, and B stands for brisk's folder of drop-ins.
	spell := strings.NewReplacer("|", "\n", "B/", briskModule+"/encoding/", "'", `"`)
	for _, test := range []struct{ from, want string }{
		{"import 'encoding/json'", "import 'B/json'"},
		{"import j `encoding/json`", "import j 'B/json'"},
		{"import (|'encoding/json'|)", "import (|'B/json'|)"},
		{"import ('encoding/json'; 'os')", "import (|'B/json'|'os'|)"},
		{"import (|'encoding/hex'|'encoding/json'|'os'|)", "import (|'os'||'B/hex'|'B/json'|)"},
		{"import (|'encoding/json'|'os'||'a.org/x'|'z.org/x'|)", "import (|'os'||'a.org/x'|'B/json'|'z.org/x'|)"},
		{"import (|'encoding/json'||'a.org/x'|)", "import (|'a.org/x'|'B/json'|)"},
		{"import (|'encoding/json'|'os'||'my.org/m/x'|)", "import (|'os'||'B/json'||'my.org/m/x'|)"},
		{"import (|'encoding/json'|'fmt'|'z.org/x'|)", "import (|'fmt'|'B/json'|'z.org/x'|)"},
		{"import (|'os'||'github.com/c/d'|'github.com/goccy/go-json'|)", "import (|'os'||'B/json'|'github.com/c/d'|)"},
		{"import ( // all|// above|'encoding/json' // beside|'os' // other|// last|)", "import ( // all|'os' // other||// above|'B/json' // beside|// last|)"},
		{"import (|'encoding/json' /* a|b */|'os'|)", "import (|'os'||'B/json' /* a|b */|)"},
		{"import (|// int n;|'C'|'encoding/json'|)", "import (|// int n;|'C'||'B/json'|)"},
	} {
		tidy := func(decl string) string {
			return strings.TrimSpace(strings.TrimPrefix(string(must(format.Source([]byte(declarationPrefix+spell.Replace(decl))))), declarationPrefix))
		}
		for _, newline := range []string{"\n", "\r\n"} {
			from, want := strings.ReplaceAll(spell.Replace(test.from), "\n", newline), tidy(test.want)
			if strings.Contains(from, "\r") {
				want = strings.ReplaceAll(want, "\n", newline)
			}
			if got := rewriteImports(from, swaps, "my.org/m"); got != want {
				t.Errorf("%q:\ngot  %q\nwant %q", from, got, want)
			}
		}
	}
}
