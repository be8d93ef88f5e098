//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SI  source         CX  length of the source
// DI  destination    AX  bytes of it consumed
//
// Both vector tiers use these AVX2 kernels.

#define VEC(name) ·vec+name(SB)

// ENCODE turns the first 12 bytes of each half of Y0 into letters at DI.
#define ENCODE \
	VPSHUFB  Y7, Y0, Y0  \
	VPAND    Y8, Y0, Y1  \
	VPMULHUW Y9, Y1, Y1  \
	VPAND    Y10, Y0, Y0 \
	VPMULLW  Y11, Y0, Y0 \
	VPOR     Y1, Y0, Y0  \
	VPSUBUSB Y12, Y0, Y1 \
	VPCMPGTB Y13, Y0, Y2 \
	VPSUBB   Y2, Y1, Y1  \
	VPSHUFB  Y1, Y14, Y1 \
	VPADDB   Y1, Y0, Y0  \
	VMOVDQU  Y0, (DI)

#define LOAD_24 \
	VMOVDQU     (SI)(AX*1), X0 \
	VINSERTI128 $1, 12(SI)(AX*1), Y0, Y0

// func encodeBase64Vector(dst, src []byte) int
//
// A step reads 28 bytes and consumes 24. If that would reach into the next page, it leaves
// the last steps undone.
TEXT ·encodeBase64Vector(SB), NOSPLIT, $0-56
	MOVQ    dst_base+0(FP), DI
	MOVQ    src_base+24(FP), SI
	MOVQ    src_len+32(FP), CX
	XORL    AX, AX
	VMOVDQU VEC(vectors_spread), Y7
	VMOVDQU VEC(vectors_evenMask), Y8
	VMOVDQU VEC(vectors_evenShift), Y9
	VMOVDQU VEC(vectors_oddMask), Y10
	VMOVDQU VEC(vectors_oddShift), Y11
	VMOVDQU VEC(vectors_lastLower), Y12
	VMOVDQU VEC(vectors_lastUpper), Y13
	VMOVDQU VEC(vectors_toLetter), Y14
	LEAQ    -1(SI)(CX*1), DX
	NOTL    DX
	TESTL   $(4096-32), DX   // whether 32 bytes follow in the same page
	MOVL    $24, DX
	MOVL    $27, BX
	CMOVQEQ BX, DX
	MOVQ    CX, BX
	SUBQ    DX, BX
	JLE     tail

	PCALIGN $32

loop:
	LOAD_24
	ENCODE
	ADDQ $32, DI
	ADDQ $24, AX
	CMPQ AX, BX
	JL   loop

tail:
	CMPL        DX, $24
	JNE         done
	LOAD_24
	LEAQ        ·vec+(vectors_window+32)(SB), BX
	SUBQ        CX, AX
	VMOVDQU     (BX)(AX*1), X1
	VINSERTI128 $1, 12(BX)(AX*1), Y1, Y1
	VPAND       Y1, Y0, Y0
	ENCODE
	IMUL3L      $-4, AX, AX                      // n bytes make (4n+2)/3 letters, and then padding
	ADDL        $2, AX
	IMUL3L      $171, AX, AX
	SHRL        $9, AX
	MOVW        $0x3d3d, (DI)(AX*1)
	MOVQ        CX, AX

done:
	MOVQ AX, ret+48(FP)
	VZEROUPPER
	RET

// func decodeBase64Vector(dst, src []byte) int
//
// It stops before a vector with anything but letters, such as padding.
TEXT ·decodeBase64Vector(SB), NOSPLIT, $0-56
	MOVQ    dst_base+0(FP), DI
	MOVQ    src_base+24(FP), SI
	MOVQ    src_len+32(FP), CX
	XORL    AX, AX
	SUBQ    $32, CX
	JL      done
	VMOVDQU VEC(vectors_nibble), Y7
	VMOVDQU VEC(vectors_row), Y8
	VMOVDQU VEC(vectors_rowsOfColumn), Y9
	VMOVDQU VEC(vectors_slash), Y10
	VMOVDQU VEC(vectors_toSextet), Y11
	VMOVDQU VEC(vectors_joinPairs), Y12
	VMOVDQU VEC(vectors_joinQuads), Y13
	VMOVDQU VEC(vectors_pack), Y14

	PCALIGN $32

loop:
	VMOVDQU      (SI)(AX*1), Y0
	VPSRLW       $4, Y0, Y1
	VPAND        Y7, Y1, Y1
	VPAND        Y7, Y0, Y2
	VPSHUFB      Y1, Y8, Y3
	VPSHUFB      Y2, Y9, Y2
	VPTEST       Y2, Y3
	JNZ          stop
	VPCMPEQB     Y10, Y0, Y2
	VPADDB       Y2, Y1, Y1
	VPSHUFB      Y1, Y11, Y1
	VPADDB       Y1, Y0, Y0      // a sextet in each byte
	VPMADDUBSW   Y12, Y0, Y0
	VPMADDWD     Y13, Y0, Y0
	VPSHUFB      Y14, Y0, Y0     // 12 bytes in each half
	VEXTRACTI128 $1, Y0, X1
	VMOVDQU      X0, (DI)
	VMOVQ        X1, 12(DI)
	VPEXTRD      $2, X1, 20(DI)
	ADDQ         $24, DI
	ADDQ         $32, AX
	CMPQ         AX, CX
	JLE          loop

stop:
	VZEROUPPER

done:
	MOVQ AX, ret+48(FP)
	RET
