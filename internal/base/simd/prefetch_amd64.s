//go:build !purego && !go1.28

#include "textflag.h"

// func Prefetch(address uintptr, n int)
TEXT ·Prefetch(SB), NOSPLIT, $0-16
	MOVQ address+0(FP), AX
	MOVQ n+8(FP), CX

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	SUBQ       $64, CX
	JG         line
	RET
