// Package revision numbers the states of the internal packages that contrib/protobuf builds on.
//
// The go command may pair that module with any later version of this one, whose internals may mean
// something else. So the module names the constant below, and stops compiling when it is renamed.
// The name is what the compiler then prints. scripts/pin raises its number.
package revision

// BriskAndContribProtobufMustBeUpdatedTogether6 exists only to be named.
const BriskAndContribProtobufMustBeUpdatedTogether6 = true
