//go:build !amd64 || purego || go1.28

package jsonscan

func scanVector(*Text, int, int, int) (int, int, state) { panic("jsonscan: no assembly") }

func seekVector([]byte, int, *[32]byte, int) (int, state) { panic("jsonscan: no assembly") }
