// Package connect stands in for the few names of connect that the checks know.
package connect

type Request[T any] struct{ Msg *T }
