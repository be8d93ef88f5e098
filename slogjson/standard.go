package slogjson

import (
	"context"
	"log/slog"
	"strings"
)

// standardValue returns what slog.JSONHandler writes for v. It is for rare cases in which Go's releases
// differ, or are likely to.
func standardValue(v slog.Value) string {
	var line strings.Builder
	var r slog.Record
	r.AddAttrs(slog.Attr{Key: "v", Value: v})
	_ = slog.NewJSONHandler(&line, nil).Handle(context.Background(), r) // a Builder can't fail
	_, value, _ := strings.Cut(line.String(), `,"v":`)
	return strings.TrimSuffix(value, "}\n")
}
