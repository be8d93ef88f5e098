package proto

import (
	"github.com/brisk-go/brisk/internal/protobuf/protocodec"
	"github.com/brisk-go/brisk/internal/protobuf/protoschema"
)

// EngineDecodes reports whether the call stays out of the official Unmarshal. m must be empty.
func EngineDecodes(data []byte, m Message) bool {
	plan, p := planOf(m)
	options := &protoschema.MergeOptions{MaxDepth: protocodec.MaxDepth}
	return plan != nil && plan.Unmarshal(data, p, options, false) != protocodec.Declined
}

// EngineEncodes reports whether the call stays out of the official Marshal.
func EngineEncodes(m Message) bool {
	plan, p := planOf(m)
	if plan == nil {
		return false
	}
	_, outcome := plan.Append(nil, p, false)
	return outcome != protocodec.Declined
}

var StandInFor = standInFor
