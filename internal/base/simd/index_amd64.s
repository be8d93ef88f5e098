//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "utf8_amd64.h"

// SI  source          R8   Stops        R10  all ones if UTF-8 is checked
// DI  destination     R9   NonSpace       BX   the suspects so far
// CX  bytes left      R11  the mode
//
// AVX2:     Y0, Y1 the block   Y5 the 32 bytes before it   Y14 UTF-8 errors   Y7 to Y13 constants
// AVX-512:  Z16 the block      Z17 the block before it     K7 UTF-8 errors    Z21 to Z31 constants

// A byte c stops a string if c^2 <= 0x20, which covers the quote, or if it is a backslash.
#define BITMAPS_256(cur, offset) \
	VPXOR     Y12, cur, Y2                    \
	VPMINUB   Y13, Y2, Y3                     \
	VPCMPEQB  Y2, Y3, Y2                      \
	VPCMPEQB  VEC(vectors_backslash), cur, Y3 \
	VPOR      Y3, Y2, Y2                      \
	VPMOVMSKB Y2, AX                          \
	MOVL      AX, offset(R8)                  \
	VPSHUFB   cur, Y11, Y2                    \
	VPCMPEQB  cur, Y2, Y2                     \
	VPMOVMSKB Y2, AX                          \
	NOTL      AX                              \
	MOVL      AX, offset(R9)

#define BLOCK_256(ascii) \
	VMOVDQU   Y0, (DI)     \
	VMOVDQU   Y1, 32(DI)   \
	BITMAPS_256(Y0, 0)     \
	BITMAPS_256(Y1, 4)     \
	VPOR      Y0, Y1, Y2   \
	VPOR      Y5, Y2, Y2   \
	VPMOVMSKB Y2, AX       \
	TESTL     AX, R10      \
	JZ        ascii        \
	UTF8_256(Y0, Y5)       \
	VPOR      Y2, Y14, Y14 \
	UTF8_256(Y1, Y0)       \
	VPOR      Y2, Y14, Y14 \
ascii:

#define BLOCK_512(ascii) \
	VMOVDQU64 Z16, (DI)        \
	VPXORD    Z21, Z16, Z18    \
	VPCMPUB   $2, Z22, Z18, K1 \
	VPCMPEQB  Z23, Z16, K2     \
	KORQ      K1, K2, K1       \
	KMOVQ     K1, (R8)         \
	VPSHUFB   Z16, Z24, Z18    \
	VPCMPUB   $4, Z16, Z18, K2 \
	KMOVQ     K2, (R9)         \
	VPORD     Z16, Z17, Z18    \
	VPMOVB2M  Z18, K3          \
	KMOVQ     K3, AX           \
	TESTQ     AX, R10          \
	JZ        ascii            \
	UTF8_512                   \
	VPTESTMB  Z18, Z18, K1     \
	KORQ      K1, K7, K7       \
ascii:

#define ADVANCE \
	ADDQ $64, SI \
	ADDQ $64, DI \
	ADDQ $8, R8  \
	ADDQ $8, R9  \
	SUBQ $64, CX

// SUSPECT_LAST adds inLastBlock to BX unless the zero flag is set.
#define SUSPECT_LAST \
	LEAL    const_inLastBlock(BX), AX \
	CMOVLNE AX, BX

// func indexVector(x *Index, src unsafe.Pointer, at, n int, mode indexMode) suspects
TEXT ·indexVector(SB), NOSPLIT, $0-41
	MOVQ    x+0(FP), AX
	MOVQ    src+8(FP), SI
	MOVQ    at+16(FP), DI
	MOVQ    n+24(FP), CX
	MOVBLZX mode+32(FP), R11
	MOVQ    DI, R8
	SHRQ    $3, R8
	MOVQ    R8, R9
	ADDQ    Index_Base(AX), DI
	ADDQ    Index_Stops(AX), R8
	ADDQ    Index_NonSpace(AX), R9
	MOVL    R11, R10
	ANDL    $const_checkUTF8, R10
	NEGQ    R10
	XORL    BX, BX
	CMPB    ·current(SB), $const_avx512
	JEQ     wide

	LOAD_UTF8_256
	VMOVDQU VEC(vectors_whiteSpace), Y11
	VMOVDQU VEC(vectors_two), Y12
	VMOVDQU VEC(vectors_space), Y13
	VMOVDQU -32(DI), Y5
	VPXOR   Y14, Y14, Y14
	CMPQ    CX, $64
	JB      tail

	PCALIGN $32

loop:
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	BLOCK_256(checked)
	VMOVDQA Y1, Y5
	ADVANCE
	CMPQ    CX, $64
	JAE     loop
	VPTEST  Y14, Y14
	SETNE   BX

tail:
	TESTL   $const_lastWindow, R11
	JZ      done
	CMPQ    CX, $32
	JAE     longTail
	LOAD_TAIL_256(SI, CX, DI, AX, DX, shortBytes, shortLoad, shortLoaded)
	VPXOR   Y1, Y1, Y1
	JMP     lastBlock

longTail:
	ADDQ    $32, SI
	SUBQ    $32, CX
	LEAQ    32(DI), R12
	LOAD_TAIL_256(SI, CX, R12, AX, DX, longBytes, longLoad, longLoaded)
	VMOVDQA Y0, Y1
	VMOVDQU -32(SI), Y0

lastBlock:
	BLOCK_256(lastChecked)
	VPTEST  Y14, Y14
	SUSPECT_LAST
	VPXOR   Y0, Y0, Y0
	VMOVDQU Y0, 64(DI)
	VMOVDQU Y0, 96(DI)

done:
	MOVB BX, ret+40(FP)
	VZEROUPPER
	RET

	// This half uses only Z16 and above, so it needs no VZEROUPPER.
wide:
	LOAD_UTF8_512
	VPBROADCASTD    VEC(vectors_two), Z21
	VPBROADCASTD    VEC(vectors_space), Z22
	VPBROADCASTD    VEC(vectors_backslash), Z23
	VBROADCASTI32X4 VEC(vectors_whiteSpace), Z24
	VMOVDQU64       -64(DI), Z17
	KXORQ           K7, K7, K7
	CMPQ            CX, $64
	JB              wideTail

	PCALIGN $32

wideLoop:
	VMOVDQU64 (SI), Z16
	BLOCK_512(wideChecked)
	VMOVDQA64 Z16, Z17
	ADVANCE
	CMPQ      CX, $64
	JAE       wideLoop
	KORTESTQ  K7, K7
	SETNE     BX

wideTail:
	TESTL      $const_lastWindow, R11
	JZ         wideDone
	MOVQ       $-1, AX
	BZHIQ      CX, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (SI), K1, Z16
	BLOCK_512(wideLastChecked)
	KORTESTQ   K7, K7
	SUSPECT_LAST
	VPXORD     Z16, Z16, Z16
	VMOVDQU64  Z16, 64(DI)

wideDone:
	MOVB BX, ret+40(FP)
	RET
