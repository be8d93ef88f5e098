package slogjson

import (
	"context"
	"log/slog"
	"strings"
	"sync"
)

// For rare cases in which Go's releases differ, or are likely to, the standard handler is asked.

// standardMembers returns what slog.JSONHandler writes for attrs after a record's message.
func standardMembers(attrs ...slog.Attr) string {
	var line strings.Builder
	var r slog.Record
	r.AddAttrs(attrs...)
	_ = slog.NewJSONHandler(&line, nil).Handle(context.Background(), r) // a Builder can't fail
	_, members, _ := strings.Cut(line.String(), `"`+slog.MessageKey+`":""`)
	return strings.TrimSuffix(members, "}\n")
}

// standardValue returns what slog.JSONHandler writes for v.
func standardValue(v slog.Value) string {
	return strings.TrimPrefix(standardMembers(slog.Attr{Key: "v", Value: v}), `,"v":`)
}

// standardClosesDroppedGroups reports whether slog.JSONHandler goes on as before after a group
// whose attributes were all dropped. That of Go 1.26 and 1.27 doesn't: it leaves out the next
// comma, and still names the group to ReplaceAttr.
var standardClosesDroppedGroups = sync.OnceValue(func() bool {
	return strings.HasPrefix(standardMembers(slog.GroupAttrs("g", slog.Attr{}), slog.Int("n", 0)), ",")
})
