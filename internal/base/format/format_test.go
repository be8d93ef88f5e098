package format_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/brisk-go/brisk/internal/base/format"
)

const root = "../../../"

func TestFoldersAndDescriptionsAgree(t *testing.T) {
	// These encode bytes or fixed layouts, and have no tags, methods or media types.
	described := []string{"ascii85", "base32", "base64", "binary", "hex"}
	for _, f := range format.All {
		if f.Package == "" {
			continue
		}
		described = append(described, f.Package)
		if engines, _ := filepath.Glob(root + "internal/" + f.Engine + "*"); f.Engine == "" || engines == nil {
			t.Errorf("%s: no folder under internal/ starts with %q", f.Name, f.Engine)
		}
	}
	entries, err := os.ReadDir(root + "encoding")
	if err != nil {
		t.Fatal(err)
	}
	var folders []string
	for _, entry := range entries {
		if entry.IsDir() {
			folders = append(folders, entry.Name())
		}
	}
	slices.Sort(described)
	if !slices.Equal(folders, described) {
		t.Errorf("encoding/ has %v, but format.All accounts for %v", folders, described)
	}
}

func TestNoNameIsShared(t *testing.T) {
	owners := map[string]string{}
	for _, f := range format.All {
		for _, name := range slices.Concat(f.MediaTypes, f.Extensions, f.Marshalers, f.Unmarshalers) {
			if owner, taken := owners[name]; taken {
				t.Errorf("%s and %s both have %q", owner, f.Name, name)
			}
			owners[name] = f.Name
		}
		if (f.Tags == format.NoTags) != (f.Rules.Key == "") {
			t.Errorf("%s needs both a style of tags and a key, or neither", f.Name)
		}
	}
}
