//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"

// SI  the text       R8   Stops     R10  the depth         R12  closers       R14  the Text
// DI  the offset     R9   Solids    R11  the outer depth   R13  where to stop
// AX  the byte there                BX   the closer        Y2 to Y5  the ranges

// A Text starts with its Index.
#define Text_Base 0
#define Text_Stops 8
#define Text_Solids 16

// BITS leaves in CX the distance from DI to the next bit of bitmap, or jumps to far if that is not within a word.
#define BITS(bitmap, far) \
	MOVQ   DI, CX                 \
	SHRQ   $3, CX                 \
	MOVL   DI, DX                 \
	ANDL   $7, DX                 \
	SHRXQ  DX, (bitmap)(CX*1), CX \
	TZCNTQ CX, CX                 \
	JCS    far

// PEEK leaves in AX the first byte from DI on that is not white space. If there is any, it goes by way of INDENT.
#define PEEK(spaced, solid) \
	MOVBLZX (SI)(DI*1), AX \
	CMPL    AX, $' '       \
	JBE     spaced         \
solid:

// INDENT passes white space that is probably as long as the last, with change applied to it.
// The branch is predicted, so what follows need not wait for the bitmap. A wrong guess goes to MEND.
#define INDENT(spaced, change, right, wrong, solid, far) \
spaced:                          \
	MOVB    $1, Text_spaced(R14) \
	BITS(R9, far)                \
	MOVQ    Text_indent(R14), AX \
	change  Text_step(R14), AX   \
	CMPQ    AX, CX               \
	JNE     wrong                \
right:                           \
	MOVQ    AX, Text_indent(R14) \
	ADDQ    AX, DI               \
	MOVBLZX (SI)(DI*1), AX       \
	JMP     solid

// SAME is the change that is none.
#define SAME CMPQ

#define MEND(wrong, right) \
wrong:          \
	MOVQ CX, AX \
	JMP  right

// MEND_STEP is MEND after an opening bracket, which shows how large a step is.
#define MEND_STEP(wrong, right) \
wrong:                        \
	MOVQ CX, AX               \
	SUBQ Text_indent(R14), CX \
	MOVQ CX, Text_step(R14)   \
	JMP  right

#define LEAVE(where) \
	MOVB $where, s+48(FP) \
	JMP  leave

// func scanVector(t *Text, i, outer, depth int) (at, nowDepth int, s state)
TEXT ·scanVector(SB), NOSPLIT|NOFRAME, $0-49
	MOVQ         t+0(FP), R14
	MOVQ         i+8(FP), DI
	MOVQ         outer+16(FP), R11
	MOVQ         depth+24(FP), R10
	MOVQ         Text_Base(R14), SI
	MOVQ         Text_Stops(R14), R8
	MOVQ         Text_Solids(R14), R9
	MOVQ         Text_closers(R14), R12
	LEAQ         const_quantum(DI), R13
	VPBROADCASTD ranges<>+0(SB), Y2
	VPBROADCASTD ranges<>+4(SB), Y3
	VPBROADCASTD ranges<>+8(SB), Y4
	VPBROADCASTD ranges<>+12(SB), Y5
	CMPQ         R10, R11
	JEQ          value
	MOVBLZX      -1(R12)(R10*1), BX

value:
	PEEK(spacedValue, dispatch)
	CMPL AX, $'"'
	JNE  notString
	INCQ DI

inString:
	BITS(R8, longString)
	ADDQ CX, DI
	CMPB (SI)(DI*1), $'"'
	JNE  leaveInString
	INCQ DI

afterValue:
	CMPQ R10, R11
	JEQ  leaveAfterValue

separator:
	PEEK(spacedSeparator, solidSeparator)
	CMPL AX, $','
	JNE  notComma
	CMPQ DI, R13
	JAE  leaveAfterValue
	INCQ DI
	CMPL BX, $'}'
	JNE  value
	PEEK(spacedKey, solidKey)
	CMPL AX, $'"'
	JNE  leaveAtKey

	// The word of stops that ends the key, in R15, most often ends a string after it too. DX is where it starts.
key:
	LEAQ    1(DI), DX
	MOVQ    DX, CX
	SHRQ    $3, CX
	MOVL    DX, AX
	ANDL    $7, AX
	SHRXQ   AX, (R8)(CX*1), R15
	TZCNTQ  R15, CX
	JCS     longKey
	LEAQ    (DX)(CX*1), DI
	CMPW    (SI)(DI*1), $0x3a22 // ":
	JNE     leaveInKey
	ADDQ    $2, DI
	MOVBLZX (SI)(DI*1), AX
	CMPL    AX, $' '
	JBE     spacedColon

member:
	CMPL   AX, $'"'
	JNE    notString
	INCQ   DI
	BLSRQ  R15, R15
	BLSRQ  R15, R15
	JZ     inString
	TZCNTQ R15, CX
	LEAQ   (DX)(CX*1), DI
	CMPB   (SI)(DI*1), $'"'
	JNE    leaveInString
	INCQ   DI
	JMP    separator

spacedColon:
	JNE     value
	MOVB    $1, Text_spaced(R14)
	INCQ    DI
	MOVBLZX (SI)(DI*1), AX
	CMPL    AX, $' '
	JA      member
	JMP     value

notComma:
	CMPL AX, BX
	JNE  leaveAfterValue

closed:
	INCQ    DI
	DECQ    R10
	CMPQ    R10, R11
	JEQ     leaveAfterValue
	MOVBLZX -1(R12)(R10*1), BX
	JMP     separator

notString:
	CMPL AX, $'9'
	JBE  number
	LEAL 2(AX), DX
	ORL  $0x20, AX
	CMPL AX, $'{'
	JNE  literal
	CMPQ R10, (Text_closers+8)(R14)
	JAE  leaveAtValue
	MOVL DX, BX
	MOVB BX, (R12)(R10*1)
	INCQ R10
	INCQ DI
	CMPL BX, $'}'
	JNE  firstValue
	PEEK(spacedFirstKey, solidFirstKey)
	CMPL AX, $'"'
	JEQ  key
	CMPL AX, BX
	JEQ  closed

leaveAtFirstKey:
	LEAVE(const_atFirstKey)

firstValue:
	PEEK(spacedFirstValue, solidFirstValue)
	CMPL  AX, BX
	JEQ   closed
	TESTL AX, AX
	JNZ   dispatch

leaveAtFirstValue:
	LEAVE(const_atFirstValue)

	// With the f of false passed over, each literal is four bytes that its first letter tells.
literal:
	XORL    CX, CX
	CMPB    (SI)(DI*1), $'f'
	SETEQ   CX
	ADDQ    DI, CX
	ANDL    $0x18, AX
	LEAQ    literals<>(SB), DX
	MOVL    (DX)(AX*1), DX
	CMPL    DX, (SI)(CX*1)
	JNE     leaveAtValue
	CMPB    (SI)(DI*1), $'a'
	JEQ     leaveAtValue
	LEAQ    4(CX), DI
	JMP     afterValue

	// R15 is the length of what may be a number. It is quick to find, and what follows waits for nothing else.
	// To check it, CX is the offset of the first digit, DX counts the digits before a point, and AX the whole.
number:
	XORL      CX, CX
	CMPL      AX, $'-'
	SETEQ     CX
	VMOVDQU   (SI)(DI*1), Y0
	VPADDB    Y0, Y4, Y1
	VPCMPGTB  Y5, Y1, Y1
	VPMOVMSKB Y1, R15
	TZCNTL    R15, R15
	JCS       leaveAtValue
	VPADDB    Y0, Y2, Y0
	VPCMPGTB  Y3, Y0, Y0
	VPMOVMSKB Y0, AX
	SHRXL     CX, AX, AX
	ADDQ      DI, CX
	TZCNTL    AX, DX
	JEQ       leaveAtValue          // no digit
	ADDQ      DI, R15
	CMPQ      R15, Text_Len(R14)
	JEQ       leaveAtValue
	ADDQ      SI, CX
	BLSRL     AX, AX
	TZCNTL    AX, AX
	CMPB      (CX)(DX*1), $'.'
	CMOVLNE   DX, AX
	ADDQ      CX, AX
	SUBQ      SI, AX
	CMPQ      AX, R15
	JNE       leaveAtValue
	CMPB      -1(SI)(R15*1), $'.'
	JEQ       leaveAtValue
	MOVBLZX   (SI)(R15*1), AX
	ORL       $0x20, AX
	CMPL      AX, $'e'
	JEQ       leaveAtValue
	MOVL      $1, AX
	CMPB      (CX), $'0'
	CMOVLNE   AX, DX
	CMPL      DX, AX
	JNE       leaveAtValue
	MOVQ      R15, DI
	JMP       afterValue

	INDENT(spacedValue, SAME, valueRight, valueWrong, dispatch, leaveAtValue)
	INDENT(spacedKey, SAME, keyRight, keyWrong, solidKey, leaveAtKey)
	INDENT(spacedSeparator, SUBQ, separatorRight, separatorWrong, solidSeparator, leaveAfterValue)
	INDENT(spacedFirstKey, ADDQ, firstKeyRight, firstKeyWrong, solidFirstKey, leaveAtFirstKey)
	INDENT(spacedFirstValue, ADDQ, firstValueRight, firstValueWrong, solidFirstValue, leaveAtFirstValue)
	MEND(valueWrong, valueRight)
	MEND(keyWrong, keyRight)
	MEND(separatorWrong, separatorRight)
	MEND_STEP(firstKeyWrong, firstKeyRight)
	MEND_STEP(firstValueWrong, firstValueRight)

longKey:
	MOVQ DX, DI
	JMP  leaveInKey

longString:
	ADDQ $56, DI
	CMPQ DI, R13
	JB   inString

leaveInString:
	LEAVE(const_inString)

leaveAtKey:
	LEAVE(const_atKey)

leaveInKey:
	LEAVE(const_inKey)

leaveAtValue:
	LEAVE(const_atValue)

leaveAfterValue:
	MOVB $const_afterValue, s+48(FP)

leave:
	MOVQ DI, at+32(FP)
	MOVQ R10, nowDepth+40(FP)
	VZEROUPPER
	RET

// In each pair, adding the first makes a range of bytes the least signed ones, of which the second is the greatest.
#define RANGE(at, from, to) \
	DATA ranges<>+at(SB)/4, $((0x80-from)*0x01010101)        \
	DATA ranges<>+(at+4)(SB)/4, $((0x80+to-from)*0x01010101)

RANGE(0, '0', '9')
RANGE(8, '-', '9')
GLOBL ranges<>(SB), RODATA|NOPTR, $16

DATA literals<>+0(SB)/4, $"alse"
DATA literals<>+8(SB)/4, $"null"
DATA literals<>+16(SB)/4, $"true"
DATA literals<>+24(SB)/4, $"true"
GLOBL literals<>(SB), RODATA|NOPTR, $28
