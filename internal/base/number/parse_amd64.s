//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "decimal_amd64.h"

// PARSE reads the number that the arguments b and i name into X0. Exits to portable on that tier, or to decline.
#define PARSE \
	CMPB VEC(constants_enabled), $0 \
	JEQ  portable                   \
	MOVQ b+0(FP), rFirstDigit       \
	MOVQ i+8(FP), rNumberEnd        \
	READ_DECIMAL                    \
	CONVERT

// func ParseFloat(b unsafe.Pointer, i int) (float64, int)
TEXT ·ParseFloat(SB), NOSPLIT|NOFRAME, $0-32
	PARSE
	VMOVSD X0, ret+16(FP)
	MOVQ   rNumberEnd, ret1+24(FP)
	VZEROUPPER
	RET

decline:
	VZEROUPPER

portable:
	JMP ·parseFloat(SB)

// func ParseFloat32(b unsafe.Pointer, i int) (float32, int)
TEXT ·ParseFloat32(SB), NOSPLIT|NOFRAME, $0-32
	PARSE
	NARROW
	VMOVSS X0, ret+16(FP)
	MOVQ   rNumberEnd, ret1+24(FP)
	VZEROUPPER
	RET

decline:
	VZEROUPPER

portable:
	JMP ·parseFloat32(SB)
