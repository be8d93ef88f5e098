// Package internal carries the sources of the JSON engine, for brisk go to build into encoding/json.
// It lies here because a package can embed only the files below it. Only the command imports it.
package internal

import "embed"

// Engine has the folders of jsonbuiltin and of every package of this folder that it depends on.
//
//go:embed base/compat base/jsonpointer base/mem base/number base/schema base/simd base/streamio
//go:embed json/jsonbuiltin json/jsondec json/jsonenc json/jsonroute json/jsonscan json/jsonshadow
var Engine embed.FS
