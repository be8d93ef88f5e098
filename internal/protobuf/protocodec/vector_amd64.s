//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// DI  the start of the output      R8   the struct      R10  steps left
// SI  the field's value            R9   the step        R11  the floor
// CX  a number or a length         R12  the high bit of each byte but the last
// R13 whether a zero is written    R14  the op
//
// Output grows downward, so a store may spill over what lies below it.

#define NEXT \
	ADDQ $field__size, R9 \
	DECQ R10              \
	JNZ  step             \
	JMP  exit

#define TAG_AND_NEXT \
	MOVQ field_tag(R9), AX     \
	MOVQ AX, -8(DI)            \
	SUBQ field_tagSize(R9), DI \
	NEXT

// UNLESS_WRITTEN goes to the next step if CX is a zero that the field leaves out.
#define UNLESS_WRITTEN \
	ORQ CX, R13 \
	JZ  skip

// SPREAD moves the bits of CX that the mask covers up by some places.
#define SPREAD(mask, places) \
	MOVQ mask, AX   \
	ANDQ CX, AX     \
	XORQ AX, CX     \
	SHLQ places, AX \
	ORQ  AX, CX

// BELOW sets in mask a bit for each of the last CX bytes of Y0 that is from 0x80 up to a bound of leadBounds.
#define BELOW(bound, mask) \
	VPBROADCASTB ·leadBounds+bound(SB), Y1 \
	VPCMPGTB     Y0, Y1, Y1                \
	VPMOVMSKB    Y1, mask                  \
	SHLXQ        CX, mask, mask            \
	SHRQ         $32, mask

// func stepsVector(dst, p unsafe.Pointer, f *field, n int, room int) (written, left int)
TEXT ·stepsVector(SB), NOSPLIT, $0-56
	MOVQ dst+0(FP), DI
	MOVQ p+8(FP), R8
	MOVQ f+16(FP), R9
	MOVQ n+24(FP), R10
	MOVQ DI, R11
	SUBQ room+32(FP), R11
	MOVQ $0x0080808080808080, R12

step:
	CMPQ    DI, R11
	JB      exit
	MOVQ    field_offset(R9), SI
	ADDQ    R8, SI
	MOVBLZX field_op(R9), R14
	MOVBLZX field_always(R9), R13

value:
	CMPL R14, $const_opString
	JNE  notText

text:
	MOVQ 8(SI), CX
	MOVQ (SI), SI
	LEAQ -1(CX), BX
	CMPQ BX, $32
	JAE  emptyOrLong

	// Copy the 32 bytes that end with the string, unless they may start in another page.
	ADDQ      BX, SI
	TESTL     $(4096-32), SI
	JZ        exit
	VMOVDQU   -31(SI), Y0
	VMOVDQU   Y0, -32(DI)
	VPMOVMSKB Y0, AX
	SHLXQ     CX, AX, AX
	SHRQ      $32, AX
	JNZ       shortBeyondASCII

short:
	SUBQ CX, DI
	DECQ DI
	MOVB CX, (DI)
	TAG_AND_NEXT

	// Text is valid if its bytes beyond ASCII are leads that any tails may follow, and just their tails.
shortBeyondASCII:
	CMPL  R14, $const_opBytes
	JEQ   short
	BELOW(0, SI)
	BELOW(1, BX)
	BELOW(2, DX)
	XORQ  DX, BX         // C2 to DF, which lead two bytes
	XORQ  SI, AX
	XORQ  BX, AX
	LEAQ  (BX)(BX*1), R13
	BELOW(3, BX)
	BELOW(4, DX)
	XORQ  DX, BX         // E1 to EC, which lead three
	CMPQ  AX, BX
	JNE   exit
	LEAQ  (BX)(BX*1), AX
	SHLQ  $2, BX
	ORQ   AX, R13
	ORQ   BX, R13
	CMPQ  R13, SI
	JEQ   short
	JMP   exit

emptyOrLong:
	TESTQ   CX, CX
	JZ      varint
	CMPQ    CX, $const_maxVectorText
	JA      exit
	MOVQ    DI, DX
	SUBQ    CX, DX
	CMPQ    DX, R11
	JB      exit
	VMOVDQU (SI), Y1
	VMOVDQU Y1, (DX)
	MOVQ    CX, BX

block:
	VMOVDQU   -32(SI)(BX*1), Y0
	VMOVDQU   Y0, -32(DX)(BX*1)
	VPOR      Y0, Y1, Y1
	SUBQ      $32, BX
	CMPQ      BX, $32
	JA        block
	VPMOVMSKB Y1, AX
	TESTL     AX, AX
	JZ        long
	CMPL      R14, $const_opBytes
	JNE       exit

long:
	MOVQ DX, DI
	JMP  varint

notText:
	JA   wrapper
	CMPL R14, $const_opVarint64
	JNE  notVarint64
	MOVQ (SI), CX

varint:
	CMPQ CX, $0x80
	JAE  longVarint
	UNLESS_WRITTEN
	DECQ DI
	MOVB CX, (DI)
	TAG_AND_NEXT

	// This is putAnyVarint, for a value below 2^56.
longVarint:
	MOVQ CX, DX
	SHRQ $56, DX
	JNZ  exit
	SPREAD($0x00fffffff0000000, $4)
	SPREAD($0x0fffc0000fffc000, $2)
	SPREAD($0x3f803f803f803f80, $1)
	BSRQ CX, BX
	NOTL BX
	ANDL $56, BX
	SHLXQ BX, CX, CX
	ORQ  R12, CX
	MOVQ CX, -8(DI)
	SHRL $3, BX
	LEAQ -8(DI)(BX*1), DI
	TAG_AND_NEXT

notVarint64:
	CMPL R14, $const_opFixed64
	JNE  notFixed64
	MOVQ (SI), CX
	UNLESS_WRITTEN
	SUBQ $8, DI
	MOVQ CX, (DI)
	TAG_AND_NEXT

notFixed64:
	CMPL    R14, $const_opBool
	JNE     notBool
	MOVBLZX (SI), CX
	MOVQ    DI, DX
	MOVB    CX, -1(DX)
	MOVQ    field_tag(R9), AX
	MOVQ    AX, -9(DX)
	SUBQ    field_tagSize(R9), DX
	DECQ    DX
	ORL     R13, CX
	CMOVQNE DX, DI
	NEXT

notBool:
	CMPL    R14, $const_opSint64
	JEQ     sint64
	CMPL    R14, $const_opResized
	JEQ     exit
	MOVLQSX (SI), CX
	CMPL    R14, $const_opInt32
	JEQ     varint
	CMPL    R14, $const_opSint32
	JEQ     zigzag
	MOVL    CX, CX
	CMPL    R14, $const_opUint32
	JEQ     varint
	UNLESS_WRITTEN
	SUBQ    $4, DI
	MOVL    CX, (DI)
	TAG_AND_NEXT

sint64:
	MOVQ (SI), CX

zigzag:
	LEAQ (CX)(CX*1), AX
	SARQ $63, CX
	XORQ AX, CX
	JMP  varint

wrapper:
	CMPL R14, $const_opBytes
	JEQ  text
	CMPL R14, $const_opOptional
	JEQ  optional
	CMPB field_nilable(R9), $0
	JEQ  exit
	MOVQ (SI), SI
	TESTQ SI, SI
	JZ   skip

	// What a pointer or an Optional wraps has the same tag.
unwrap:
	CMPB    field_simple(R9), $0
	JEQ     exit
	MOVQ    field_inner(R9), AX
	ADDQ    field_offset(AX), SI
	MOVBLZX field_op(AX), R14
	MOVL    $1, R13
	JMP     value

optional:
	CMPB (SI), $const_present
	JEQ  unwrap

skip:
	NEXT

exit:
	MOVQ dst+0(FP), AX
	SUBQ DI, AX
	MOVQ AX, written+40(FP)
	MOVQ R10, left+48(FP)
	VZEROUPPER
	RET
