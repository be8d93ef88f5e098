//go:build !purego && !go1.28

#include "textflag.h"

// Every amd64 processor has this leaf of CPUID, since the flag for 64-bit mode is in it.
#define EXTENDED_FEATURES 0x80000001
#define LZCNT_BIT         5 // of CX

// func hasLZCNT() bool
TEXT ·hasLZCNT(SB), NOSPLIT, $0-1
	MOVL  $EXTENDED_FEATURES, AX
	XORL  CX, CX
	CPUID
	BTL   $LZCNT_BIT, CX
	SETCS ret+0(FP)
	RET
