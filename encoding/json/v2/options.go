//go:build go1.27 && goexperiment.jsonv2

package json

import "encoding/json/v2"

// Options is [encoding/json/v2.Options].
type Options = json.Options

// JoinOptions is [encoding/json/v2.JoinOptions].
func JoinOptions(srcs ...Options) Options { return json.JoinOptions(srcs...) }

// GetOption is [encoding/json/v2.GetOption].
func GetOption[T any](opts Options, setter func(T) Options) (T, bool) {
	return json.GetOption(opts, setter)
}

// DefaultOptionsV2 is [encoding/json/v2.DefaultOptionsV2].
func DefaultOptionsV2() Options { return json.DefaultOptionsV2() }

// Deterministic is [encoding/json/v2.Deterministic].
func Deterministic(v bool) Options { return json.Deterministic(v) }

// FormatNilMapAsNull is [encoding/json/v2.FormatNilMapAsNull].
func FormatNilMapAsNull(v bool) Options { return json.FormatNilMapAsNull(v) }

// FormatNilSliceAsNull is [encoding/json/v2.FormatNilSliceAsNull].
func FormatNilSliceAsNull(v bool) Options { return json.FormatNilSliceAsNull(v) }

// MatchCaseInsensitiveNames is [encoding/json/v2.MatchCaseInsensitiveNames].
func MatchCaseInsensitiveNames(v bool) Options { return json.MatchCaseInsensitiveNames(v) }

// OmitZeroStructFields is [encoding/json/v2.OmitZeroStructFields].
func OmitZeroStructFields(v bool) Options { return json.OmitZeroStructFields(v) }

// RejectUnknownMembers is [encoding/json/v2.RejectUnknownMembers].
func RejectUnknownMembers(v bool) Options { return json.RejectUnknownMembers(v) }

// StringifyNumbers is [encoding/json/v2.StringifyNumbers].
func StringifyNumbers(v bool) Options { return json.StringifyNumbers(v) }
