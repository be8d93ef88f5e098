// Package fiber stands in for the few names of Fiber that the checks know.
package fiber

type Ctx struct{}

func (*Ctx) Send([]byte) error { return nil }
