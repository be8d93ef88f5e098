// Package slogjson is a faster [slog.JSONHandler]. Replace slog.NewJSONHandler with [NewHandler],
// and the same bytes are written, except where those would not be valid JSON.
//
// The options and the format are those of the log/slog of the toolchain that builds the program,
// so that package's documentation is the reference. Structs, maps and slices are encoded by
// brisk's encoding/json, which also honours brisk's own tags and types. docs/logging.md has the details.
package slogjson
