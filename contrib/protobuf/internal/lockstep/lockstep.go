// Package lockstep fails to compile against a version of brisk other than this module's own.
//
// Every package here that uses brisk's internals depends on it, so its error is the only one printed.
// To mend it, get both modules at one version:
//
//	go get github.com/brisk-go/brisk@latest github.com/brisk-go/brisk/contrib/protobuf@latest
package lockstep

import "github.com/brisk-go/brisk/internal/base/revision"

const _ = revision.BriskAndContribProtobufMustBeUpdatedTogether6
