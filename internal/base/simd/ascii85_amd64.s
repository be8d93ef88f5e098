//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  source         CX  bytes left in it    AX  groups done
// DI  destination    DX  bytes left in it
//
// Both vector tiers use these AVX2 kernels.

#define VEC(name) ·ascii85Vec+name(SB)

#define START \
	MOVQ dst_base+0(FP), DI  \
	MOVQ dst_len+8(FP), DX   \
	MOVQ src_base+24(FP), SI \
	MOVQ src_len+32(FP), CX  \
	XORL AX, AX

#define CLAIM(from, to) \
	SUBQ $from, CX \
	JLT  done      \
	SUBQ $to, DX   \
	JLT  done

#define ADVANCE(from, to) \
	ADDQ $from, SI \
	ADDQ $to, DI   \
	ADDQ $const_ascii85Block, AX

// DIVIDE divides each doubleword of y by 85², and leaves the remainder in its low word.
#define DIVIDE(y, quotient) \
	VPSRLQ   $32, y, Y3                    \
	VPMULUDQ Y8, y, quotient               \
	VPMULUDQ Y8, Y3, Y3                    \
	VPSRLQ   $44, quotient, quotient       \
	VPSRLQ   $12, Y3, Y3                   \
	VPBLENDD $0xaa, Y3, quotient, quotient \
	VPMULLW  Y9, quotient, Y3              \
	VPSUBW   Y3, y, y

// func encodeASCII85Vector(dst, src []byte) (groups int)
TEXT ·encodeASCII85Vector(SB), NOSPLIT, $0-56
	START
	VPXOR   Y6, Y6, Y6
	VMOVDQU VEC(ascii85Vectors_reverse), Y7
	VMOVDQU VEC(ascii85Vectors_bySquare), Y8
	VMOVDQU VEC(ascii85Vectors_square), Y9
	VMOVDQU VEC(ascii85Vectors_byBase), Y10
	VMOVDQU VEC(ascii85Vectors_base), Y11
	VMOVDQU VEC(ascii85Vectors_zero), Y12
	VMOVDQU VEC(ascii85Vectors_firstToHead), Y13
	VMOVDQU VEC(ascii85Vectors_restToHead), Y14

	PCALIGN $32

loop:
	CLAIM(32, 40)
	VMOVDQU      (SI), Y0
	VPCMPEQD     Y6, Y0, Y1
	VPMOVMSKB    Y1, BX
	TESTL        BX, BX
	JNZ          done
	VPSHUFB      Y7, Y0, Y0
	DIVIDE(Y0, Y1)
	DIVIDE(Y1, Y2)                           // Y2 has the first digits
	VPSLLD       $16, Y0, Y0
	VPBLENDW     $0xaa, Y0, Y1, Y0           // two digits in each word
	VPMULHUW     Y10, Y0, Y1
	VPSRLW       $(const_by85Shift-16), Y1, Y1
	VPMULLW      Y11, Y1, Y3
	VPSUBW       Y3, Y0, Y0
	VPSLLW       $8, Y0, Y0
	VPOR         Y1, Y0, Y0
	VPADDB       Y12, Y0, Y0                 // its last four bytes are those of the tail
	VPADDB       Y12, Y2, Y2
	VPSHUFB      Y13, Y2, Y2
	VPSHUFB      Y14, Y0, Y1
	VPOR         Y2, Y1, Y1
	VMOVDQU      X0, 4(DI)
	VMOVDQU      X1, (DI)
	VEXTRACTI128 $1, Y0, 24(DI)
	VEXTRACTI128 $1, Y1, 20(DI)
	ADVANCE(32, 40)
	JMP          loop

done:
	MOVQ AX, groups+48(FP)
	VZEROUPPER
	RET

// func decodeASCII85Vector(dst, src []byte) (groups int)
TEXT ·decodeASCII85Vector(SB), NOSPLIT, $0-56
	START
	VMOVDQU VEC(ascii85Vectors_zero), Y6
	VMOVDQU VEC(ascii85Vectors_lastDigit), Y7
	VMOVDQU VEC(ascii85Vectors_headToFirst), Y8
	VMOVDQU VEC(ascii85Vectors_headToRest), Y9
	VMOVDQU VEC(ascii85Vectors_tailToRest), Y10
	VMOVDQU VEC(ascii85Vectors_joinPairs), Y11
	VMOVDQU VEC(ascii85Vectors_joinQuads), Y12
	VMOVDQU VEC(ascii85Vectors_fourthPower), Y13
	VMOVDQU VEC(ascii85Vectors_reverse), Y14

	PCALIGN $32

loop:
	CLAIM(40, 32)
	VMOVDQU     (SI), X0
	VINSERTI128 $1, 20(SI), Y0, Y0
	VMOVDQU     4(SI), X1
	VINSERTI128 $1, 24(SI), Y1, Y1
	VPSUBB      Y6, Y0, Y0
	VPSUBB      Y6, Y1, Y1
	VPMAXUB     Y0, Y1, Y2
	VPSUBUSB    Y7, Y2, Y2
	VPTEST      Y2, Y2
	JNZ         done
	VPSHUFB     Y8, Y0, Y2
	VPSHUFB     Y9, Y0, Y0
	VPSHUFB     Y10, Y1, Y1
	VPOR        Y1, Y0, Y0
	VPMADDUBSW  Y11, Y0, Y0
	VPMADDWD    Y12, Y0, Y0
	VPMULLD     Y13, Y2, Y2
	VPADDD      Y2, Y0, Y0
	VPSHUFB     Y14, Y0, Y0
	VMOVDQU     Y0, (DI)
	ADVANCE(40, 32)
	JMP         loop

done:
	MOVQ AX, groups+48(FP)
	VZEROUPPER
	RET
