// Package brisk holds what its formats share: [Optional] values, [Limits] on input, field masks
// ([Mask]) and the [Codec] interface. The formats themselves are under encoding/.
package brisk
