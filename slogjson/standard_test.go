package slogjson

import (
	"log/slog"
	"strings"
	"testing"
)

func TestDroppedGroupIsClosedOnceGoDoesSo(t *testing.T) {
	defer func(probe func() bool) { standardClosesDroppedGroups = probe }(standardClosesDroppedGroups)
	standardClosesDroppedGroups = func() bool { return true }

	var out strings.Builder
	h := NewHandler(&out, &slog.HandlerOptions{ReplaceAttr: func(groups []string, a slog.Attr) slog.Attr {
		if a.Key == "secret" {
			return slog.Attr{}
		}
		return slog.Int(a.Key, len(groups))
	}})
	slog.New(h).Info("", slog.Group("g", "secret", 1), "depth", nil)
	if want := `{"time":0,"level":0,"msg":0,"depth":0}` + "\n"; out.String() != want {
		t.Errorf("got %s", &out)
	}
}
