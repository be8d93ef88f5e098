//go:build !amd64 || purego

package jsonscan

func scanVector(*Text, int, int, int) (int, int, state) { panic("jsonscan: no assembly") }
