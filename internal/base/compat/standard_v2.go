//go:build go1.27 && goexperiment.jsonv2

package compat

import (
	"encoding/json"
	jsonv2 "encoding/json/v2"
)

// This file is the part of standard.go that needs Go 1.27, and is swapped with it.

// StandardV2 is encoding/json/v2.
var StandardV2 = LibraryV2{
	Marshal:         jsonv2.Marshal,
	MarshalWrite:    jsonv2.MarshalWrite,
	MarshalEncode:   jsonv2.MarshalEncode,
	Unmarshal:       jsonv2.Unmarshal,
	UnmarshalRead:   jsonv2.UnmarshalRead,
	UnmarshalDecode: jsonv2.UnmarshalDecode,

	JoinOptions:      jsonv2.JoinOptions,
	DefaultOptionsV1: json.DefaultOptionsV1,
	DefaultOptionsV2: jsonv2.DefaultOptionsV2,
	Setters: map[Flag]func(bool) Options{
		Deterministic:             jsonv2.Deterministic,
		FormatDurationAsNano:      json.FormatDurationAsNano,
		FormatNilMapAsNull:        jsonv2.FormatNilMapAsNull,
		FormatNilSliceAsNull:      jsonv2.FormatNilSliceAsNull,
		MatchCaseInsensitiveNames: jsonv2.MatchCaseInsensitiveNames,
		OmitZeroStructFields:      jsonv2.OmitZeroStructFields,
		RejectUnknownMembers:      jsonv2.RejectUnknownMembers,
		StringifyNumbers:          jsonv2.StringifyNumbers,
	},
	GetBool: jsonv2.GetOption[bool],
	GetText: jsonv2.GetOption[string],
	HasFuncs: func(options Options) bool {
		_, marshals := jsonv2.GetOption(options, jsonv2.WithMarshalers)
		_, unmarshals := jsonv2.GetOption(options, jsonv2.WithUnmarshalers)
		return marshals || unmarshals
	},
	SemanticErrorOf: func(err error) ErrorFields {
		if e, _ := err.(*jsonv2.SemanticError); e != nil {
			return ErrorFields{ByteOffset: &e.ByteOffset, JSONPointer: (*string)(&e.JSONPointer), GoType: &e.GoType}
		}
		return ErrorFields{}
	},
}
