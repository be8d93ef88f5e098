//go:build !amd64 || purego || go1.28

package jsondec

func runMembers(*decoder, *run)  { panic("jsondec: no assembly") }
func runElements(*decoder, *run) { panic("jsondec: no assembly") }
