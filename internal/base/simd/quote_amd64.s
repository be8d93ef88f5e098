//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "utf8_amd64.h"

// SI  source         R8   the Escapes               R10  bytes in this block
// DI  destination    R12  the block's bytes to escape
// DX  bytes left
//
// Each block is stored as it is, and then patched if it has bytes to escape. The zeros after
// the last block expose a truncated character.

// ESCAPE_BLOCK expects the block at R13, with as much again readable after it. Byte i of the block belongs at DI+i,
// and each escape moves DI on. A marked byte beyond ASCII may end U+2028 or U+2029,
// whose escape starts two bytes back.
#define ESCAPE_BLOCK(move, v) \
escape:                                  \
	TZCNTQ  R12, CX                      \
	MOVBLZX (SI)(CX*1), AX               \
	TESTB   AX, AX                       \
	JS      separator                    \
replace:                                 \
	MOVQ    Escapes_text(R8)(AX*8), AX   \
	MOVQ    AX, (DI)(CX*1)               \
	SHRQ    $56, AX                      \
	LEAQ    -1(DI)(AX*1), DI             \
	move    1(R13)(CX*1), v              \
	move    v, 1(DI)(CX*1)               \
escaped:                                 \
	BLSRQ   R12, R12                     \
	JNZ     escape                       \
	JMP     advance                      \
separator:                               \
	CMPB    -2(SI)(CX*1), $0xe2          \
	JNE     escaped                      \
	SUBQ    $2, DI                       \
	JMP     replace

// SPECIALS_256 leaves in Y1 the printable bytes of Y0 that are escaped.
#define SPECIALS_256 \
	VPSHUFB  Y0, Y11, Y1                    \
	VPCMPEQB Y0, Y1, Y1                     \
	VPCMPEQB VEC(vectors_backslash), Y0, Y2 \
	VPOR     Y2, Y1, Y1

// func QuoteVector(dst unsafe.Pointer, s string, escapes *Escapes) (end unsafe.Pointer)
TEXT ·QuoteVector(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ dst+0(FP), DI
	MOVQ s_base+8(FP), SI
	MOVQ s_len+16(FP), DX
	MOVQ escapes+24(FP), R8
	MOVB $'"', (DI)
	INCQ DI
	CMPB ·current(SB), $const_avx2
	JNE  other

	// Up to 32 bytes of plain ASCII, not close to the end of a page, take no branch on their length.
	VMOVDQU   Escapes_specials(R8), Y11
	VMOVDQU   VEC(vectors_space), Y12
	TESTQ     DX, DX
	CMOVQEQ   R8, SI
	CMPQ      DX, $32
	JA        long
	MOVL      SI, AX
	ANDL      $4095, AX
	CMPL      AX, $(4096-32)
	JA        long
	VMOVDQU   (SI), Y0
	VMOVDQU   Y0, (DI)
	SPECIALS_256
	VPCMPGTB  Y0, Y12, Y2
	VPOR      Y2, Y1, Y1
	VPMOVMSKB Y1, AX
	BZHIL     DX, AX, AX
	JNZ       long
	MOVB      $'"', (DI)(DX*1)
	LEAQ      1(DI)(DX*1), DI
	MOVQ      DI, end+32(FP)
	VZEROUPPER
	RET

long:
	JMP quote256<>(SB)

other:
	JB  none
	JMP quote512<>(SB)

none:
	MOVQ $0, end+32(FP)
	RET

// Y0 the block   Y5 the block before it   BX possible separators   Y7 to Y12 constants
TEXT quote256<>(SB), NOSPLIT, $64-40
	LOAD_UTF8_256
	VPXOR Y5, Y5, Y5
	MOVL  $32, R10
	CMPQ  DX, R10
	JB    tail

	PCALIGN $32

block:
	VMOVDQU (SI), Y0

loaded:
	VMOVDQU   Y0, (DI)
	VPOR      Y0, Y5, Y1
	VPMOVMSKB Y1, BX
	TESTL     BX, BX
	JZ        checked
	UTF8_256(Y0, Y5)
	VPOR      VEC(vectors_one), Y0, Y4
	VPCMPEQB  VEC(vectors_separatorEnd), Y4, Y4
	VPCMPEQB  VEC(vectors_sign), Y3, Y3
	VPAND     Y3, Y4, Y4
	VPMOVMSKB Y4, BX
	VPTEST    Y2, Y2
	JNZ       fail

checked:
	SPECIALS_256
	VPCMPGTB  Y0, Y12, Y2
	VPANDN    Y2, Y0, Y2  // of the bytes below a space, when signed, those that are ASCII
	VPOR      Y2, Y1, Y1
	VPMOVMSKB Y1, R12
	ORL       BX, R12
	BZHIL     R10, R12, R12
	JNZ       escapes

advance:
	ADDQ    R10, DI
	VMOVDQA Y0, Y5
	ADDQ    $32, SI
	SUBQ    $32, DX
	CMPQ    DX, $32
	JGE     block
	TESTQ   DX, DX
	JS      done

tail:
	MOVQ DX, R10
	LOAD_TAIL_256(SI, DX, DI, AX, CX, tailBytes, tailLoad, tailLoaded)
	JMP  loaded

escapes:
	MOVQ    SI, R13
	CMPQ    DX, $64
	JGE     escape
	MOVQ    SP, R13
	VMOVDQU Y0, (SP)
	ESCAPE_BLOCK(VMOVDQU, Y1)

done:
	MOVB $'"', (DI)
	INCQ DI
	MOVQ DI, end+32(FP)
	VZEROUPPER
	RET

fail:
	MOVQ $0, end+32(FP)
	VZEROUPPER
	RET

// Z16 the block   Z17 the block before it   K4 possible separators   Z21 to Z31 constants
// Only Z16 and above are used, so no VZEROUPPER is needed.
TEXT quote512<>(SB), NOSPLIT, $128-40
	VBROADCASTI32X4 Escapes_specials(R8), Z21
	VPBROADCASTD    VEC(vectors_space), Z22
	VPBROADCASTD    VEC(vectors_backslash), Z23
	VPXORD          Z17, Z17, Z17
	XORL            R9, R9                      // the previous block's bytes beyond ASCII
	TESTQ           DX, DX
	JZ              done

block:
	MOVL       $64, R10
	CMPQ       DX, R10
	CMOVQLT    DX, R10
	MOVQ       $-1, AX
	BZHIQ      R10, AX, AX
	KMOVQ      AX, K1
	VMOVDQU8.Z (SI), K1, Z16
	VMOVDQU64  Z16, (DI)
	VPMOVB2M   Z16, K2
	KMOVQ      K2, R11
	ORQ        R11, R9
	JNZ        check
	KXORQ      K4, K4, K4

checked:
	VPSHUFB  Z16, Z21, Z18
	VPCMPEQB Z16, Z18, K2
	VPCMPEQB Z16, Z23, K3
	KORQ     K2, K3, K2
	KORQ     K2, K4, K2
	VPCMPUB  $1, Z22, Z16, K1, K3
	KORTESTQ K2, K3
	JNZ      escapes

advance:
	ADDQ      R10, DI
	VMOVDQA64 Z16, Z17
	MOVQ      R11, R9
	ADDQ      $64, SI
	SUBQ      $64, DX
	JGE       block

done:
	MOVB $'"', (DI)
	INCQ DI
	MOVQ DI, end+32(FP)
	RET

check:
	LOAD_UTF8_512
	UTF8_512
	VPTESTMB     Z18, Z18, K2
	VPCMPEQB     Z31, Z19, K3
	VPORD.BCST   VEC(vectors_one), Z16, Z18
	VPBROADCASTD VEC(vectors_separatorEnd), Z19
	VPCMPEQB     Z18, Z19, K3, K4
	KORTESTQ     K2, K2
	JZ           checked
	MOVQ         $0, end+32(FP)
	RET

escapes:
	KORQ      K2, K3, K2
	KMOVQ     K2, R12
	MOVQ      SP, R13
	VMOVDQU64 Z16, (SP)
	ESCAPE_BLOCK(VMOVDQU64, Z18)
