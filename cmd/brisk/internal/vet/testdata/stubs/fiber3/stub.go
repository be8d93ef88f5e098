// Package fiber stands in for the few names of Fiber v3 that the checks know.
package fiber

type Ctx interface{ Bind() *Bind }

type Bind struct{}

func (*Bind) All(any) error  { return nil }
func (*Bind) Body(any) error { return nil }
func (*Bind) JSON(any) error { return nil }
func (*Bind) XML(any) error  { return nil }
