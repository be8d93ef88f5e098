//go:build !amd64 || purego

package jsondec

func runMembers(*decoder, *run)  { panic("jsondec: no assembly") }
func runElements(*decoder, *run) { panic("jsondec: no assembly") }
