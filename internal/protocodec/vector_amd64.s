//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// DI  the start of the output      R8   the struct      R10  steps left
// SI  the field's value            R9   the step        R11  the floor
// CX  a number or a length         R12  the high bit of each byte but the last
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
	MOVBLZX field_always(R9), AX \
	ORQ     CX, AX               \
	JZ      skip

// SPREAD moves the bits of CX that the mask covers up by some places.
#define SPREAD(mask, places) \
	MOVQ mask, AX   \
	ANDQ CX, AX     \
	XORQ AX, CX     \
	SHLQ places, AX \
	ORQ  AX, CX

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
	MOVBLZX field_op(R9), AX
	CMPL    AX, $const_opString
	JNE     notText
	MOVQ    8(SI), CX
	MOVQ    (SI), SI
	LEAQ    -1(CX), BX
	CMPQ    BX, $32
	JAE     emptyOrLong

	// Copy the 32 bytes that end with the string, unless they may start in another page.
	ADDQ      BX, SI
	TESTL     $(4096-32), SI
	JZ        exit
	VMOVDQU   -31(SI), Y0
	VMOVDQU   Y0, -32(DI)
	VPMOVMSKB Y0, AX
	SHLXQ     CX, AX, AX
	SHRQ      $32, AX
	JNZ       exit
	SUBQ      CX, DI
	DECQ      DI
	MOVB      CX, (DI)
	TAG_AND_NEXT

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
	JNZ       exit
	MOVQ      DX, DI
	JMP       varint

notText:
	JA   wrapper
	CMPL AX, $const_opVarint64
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
	CMPL AX, $const_opFixed64
	JNE  notFixed64
	MOVQ (SI), CX
	UNLESS_WRITTEN
	SUBQ $8, DI
	MOVQ CX, (DI)
	TAG_AND_NEXT

notFixed64:
	CMPL    AX, $const_opBool
	JNE     notBool
	MOVBLZX (SI), CX
	MOVQ    DI, DX
	MOVB    CX, -1(DX)
	MOVQ    field_tag(R9), AX
	MOVQ    AX, -9(DX)
	SUBQ    field_tagSize(R9), DX
	DECQ    DX
	ORB     field_always(R9), CX
	CMOVQNE DX, DI
	NEXT

notBool:
	CMPL    AX, $const_opSint64
	JEQ     sint64
	CMPL    AX, $const_opResized
	JEQ     exit
	MOVLQSX (SI), CX
	CMPL    AX, $const_opInt32
	JEQ     varint
	CMPL    AX, $const_opSint32
	JEQ     zigzag
	MOVL    CX, CX
	CMPL    AX, $const_opUint32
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

	// Of the other steps, only one that has nothing to write is taken here.
wrapper:
	CMPB field_nilable(R9), $0
	JEQ  exit
	CMPQ (SI), $0
	JNE  exit

skip:
	NEXT

exit:
	MOVQ dst+0(FP), AX
	SUBQ DI, AX
	MOVQ AX, written+40(FP)
	MOVQ R10, left+48(FP)
	VZEROUPPER
	RET
