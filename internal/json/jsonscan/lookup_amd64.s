//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  the data       DI  the offset                R9   the name's length    Y8 to Y12  constants
// R8  the last offset from which a vector and two more bytes can be read     Y13        the name
// R10 where to say that it has stopped

// STOPS leaves in AX the offset within Y0 of the first quote or backslash, or 32.
#define STOPS \
	VPCMPEQB  Y0, Y8, Y1 \
	VPCMPEQB  Y0, Y9, Y2 \
	VPOR      Y1, Y2, Y1 \
	VPMOVMSKB Y1, AX     \
	TZCNTL    AX, AX

#define LOAD(outside) \
	CMPQ    DI, R8  \
	JGT     outside \
	VMOVDQU (SI)(DI*1), Y0

// func seekVector(data []byte, i int, name *[32]byte, length int) (at int, s state)
TEXT ·seekVector(SB), NOSPLIT, $0-57
	MOVQ           data_base+0(FP), SI
	MOVQ           data_len+8(FP), R8
	MOVQ           i+24(FP), DI
	MOVQ           name+32(FP), AX
	MOVQ           length+40(FP), R9
	VMOVDQU        (AX), Y13
	SUBQ           $36, R8
	LEAQ           const_quantum(DI), AX
	CMPQ           AX, R8
	CMOVQLT        AX, R8
	VPBROADCASTB   bytes<>+0(SB), Y8
	VPBROADCASTB   bytes<>+1(SB), Y9
	VPBROADCASTB   bytes<>+2(SB), Y10
	VPBROADCASTB   bytes<>+3(SB), Y11
	VBROADCASTI128 whiteSpace<>(SB), Y12

member:
	MOVQ      DI, R10
	LOAD(leaveAtKey)
	VPSHUFB   Y0, Y12, Y1
	VPCMPEQB  Y0, Y1, Y1
	VPMOVMSKB Y1, AX
	NOTL      AX
	TZCNTL    AX, AX
	CMPB      (SI)(DI*1), $'"'
	JEQ       key
	ADDQ      AX, DI
	CMPB      (SI)(DI*1), $'"'
	JNE       leaveAtKey

key:
	INCQ      DI
	LOAD(leaveAtKey)
	STOPS
	JCS       leaveAtKey
	ADDQ      AX, DI
	CMPW      (SI)(DI*1), $0x3a22 // ":
	JNE       leaveAtKey
	ADDQ      $2, DI
	CMPB      (SI)(DI*1), $' '
	JNE       compare
	INCQ      DI

compare:
	MOVQ      DI, R10
	CMPQ      AX, R9
	JNE       value
	VPCMPEQB  Y0, Y13, Y1
	VPMOVMSKB Y1, BX
	NOTL      BX
	BZHIL     AX, BX, BX
	JNZ       value
	MOVB      $const_atColon, s+56(FP)
	JMP       leave

value:
	MOVBLZX (SI)(DI*1), AX
	CMPL    AX, $'"'
	JNE     scalar
	INCQ    DI

string:
	LOAD(leaveAtValue)
	STOPS
	LEAQ (DI)(AX*1), DI
	JCS  string
	CMPW (SI)(DI*1), $0x2c22 // ",
	JNE  leaveAtValue
	ADDQ $2, DI
	JMP  member

	// A number or literal ends at a closing brace, or at a byte up to the comma.
scalar:
	ORL       $0x20, AX
	CMPL      AX, $'{'
	JEQ       leaveAtValue
	LOAD(leaveAtValue)
	VPCMPGTB  Y0, Y10, Y1
	VPCMPEQB  Y0, Y11, Y2
	VPOR      Y1, Y2, Y1
	VPMOVMSKB Y1, AX
	TZCNTL    AX, AX
	JBE       leaveAtValue
	LEAQ      1(DI)(AX*1), DI
	CMPB      -1(SI)(DI*1), $','
	JEQ       member

leaveAtValue:
	MOVB $const_atValue, s+56(FP)
	JMP  leave

leaveAtKey:
	MOVB $const_atKey, s+56(FP)

leave:
	MOVQ R10, at+48(FP)
	VZEROUPPER
	RET

DATA bytes<>+0(SB)/4, $"\"\\-}"
GLOBL bytes<>(SB), RODATA|NOPTR, $4

// Each white-space byte stands at its low nibble.
DATA whiteSpace<>+0(SB)/16, $" \x00\x00\x00\x00\x00\x00\x00\x00\t\n\x00\x00\r\x00\x00"
GLOBL whiteSpace<>(SB), RODATA|NOPTR, $16
