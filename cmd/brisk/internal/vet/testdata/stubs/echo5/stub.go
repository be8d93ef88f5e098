// Package echo stands in for the few names of Echo v5 that the checks know.
package echo

type Context struct{}

func (*Context) Bind(any) error { return nil }

func BindBody(*Context, any) error { return nil }
