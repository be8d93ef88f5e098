//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

#define QUANTUM 8192

// func runVector(e *encoder, o *op, dst unsafe.Pointer, frames *[maxFrames]frame) (*op, unsafe.Pointer)
TEXT ·runVector(SB), NOSPLIT|NOFRAME, $0-48
	MOVQ    e+0(FP), BX
	MOVQ    o+8(FP), SI
	MOVQ    dst+16(FP), DI
	MOVQ    frames+24(FP), R8
	LEAQ    QUANTUM(DI), R9
	CMPQ    R9, encoder_limit(BX)
	CMOVQHI encoder_limit(BX), R9
	MOVQ    encoder_specials(BX), BX
	VMOVDQU (BX), Y12
	VMOVDQU VEC(constants_backslash), Y13
	VMOVDQU VEC(constants_space), Y14
	VPXOR   X11, X11, X11
	DISPATCH

// leave returns from runVector.
TEXT leave<>(SB), NOSPLIT|NOFRAME, $0-48
	MOVQ SI, ret+32(FP)
	MOVQ DI, ret1+40(FP)
	VZEROUPPER
	RET

HANDLER(doInGo<>)
	WRITE_TEXT
	TO_GO

HANDLER(doText<>)
	WRITE_TEXT
	NEXT

// UNUSUAL leaves in AX the bytes of Y0 that need an escape or are beyond ASCII.
#define UNUSUAL \
	VPSHUFB   Y0, Y12, Y1 \
	VPCMPEQB  Y0, Y1, Y1  \
	VPCMPEQB  Y0, Y13, Y2 \
	VPCMPGTB  Y0, Y14, Y3 \
	VPOR      Y2, Y1, Y1  \
	VPOR      Y3, Y1, Y1  \
	VPMOVMSKB Y1, AX

// STRING writes the string at BX if it is plain ASCII. A short one is read as one vector,
// unless that would reach into the next page. A long one ends with an overlapping vector.
#define STRING \
	MOVQ    8(BX), DX            \
	MOVQ    (BX), BX             \
	MOVB    $'"', (DI)           \
	CMPQ    DX, $32              \
	JA      long                 \
	TESTQ   DX, DX               \
	CMOVQEQ SI, BX               \
	MOVL    BX, AX               \
	ANDL    $4095, AX            \
	CMPL    AX, $(4096-32)       \
	JA      hard                 \
	VMOVDQU (BX), Y0             \
	VMOVDQU Y0, 1(DI)            \
	UNUSUAL                      \
	BZHIL   DX, AX, AX           \
	JNZ     hard                 \
	MOVB    $'"', 1(DI)(DX*1)    \
	LEAQ    2(DI)(DX*1), DI      \
	NEXT                         \
long:                            \
	LEAQ    (DI)(DX*1), AX       \
	CMPQ    AX, R9               \
	JAE     hard                 \
	LEAQ    -32(DX), R10         \
	XORL    CX, CX               \
block:                           \
	VMOVDQU (BX)(CX*1), Y0       \
	VMOVDQU Y0, 1(DI)(CX*1)      \
	UNUSUAL                      \
	TESTL   AX, AX               \
	JNZ     hard                 \
	ADDQ    $32, CX              \
	CMPQ    CX, R10              \
	JB      block                \
	VMOVDQU (BX)(R10*1), Y0      \
	VMOVDQU Y0, 1(DI)(R10*1)     \
	UNUSUAL                      \
	TESTL   AX, AX               \
	JNZ     hard                 \
	MOVB    $'"', 1(DI)(DX*1)    \
	LEAQ    2(DI)(DX*1), DI      \
	NEXT                         \
hard:                            \
	TO_GO

HANDLER(doString<>)
	BEGIN
	STRING

HANDLER(doMember<>)
	BEGIN
	MOVQ member_value(BX), AX
	MOVQ AX, (frame__size+frame_base)(R8)(CX*1)
	MOVQ member_key(BX), BX
	STRING

#define NULL \
	MOVL $0x6c6c756e, (DI) \
	ADDQ $4, DI

HANDLER(doAny<>)
	BEGIN
	MOVQ  (BX), AX
	TESTQ AX, AX
	JNZ   value
	NULL
	NEXT

value:
	CMPQ AX, VEC(constants_stringType)
	MOVQ 8(BX), BX
	JNE  notString
	STRING

notString:
	CMPQ AX, VEC(constants_floatType)
	JNE  hard
	JMP  putFloat64<>(SB)

HANDLER(doBool<>)
	BEGIN
	MOVBLZX (BX), AX
	ANDL    $1, AX
	LEAQ    VEC(constants_bools), CX
	MOVQ    (CX)(AX*8), CX
	MOVQ    CX, (DI)
	ADDQ    $5, DI
	SUBQ    AX, DI
	NEXT

// COMMA writes a comma if DX is 1, unless an object has just begun.
#define COMMA \
	XORL  AX, AX       \
	CMPB  -1(DI), $'{' \
	SETNE AX           \
	MOVB  $',', (DI)   \
	ANDL  DX, AX       \
	ADDQ  AX, DI

HANDLER(doComma<>)
	WRITE_TEXT
	MOVL $1, DX
	COMMA
	NEXT

HANDLER(doOmit<>)
	BEGIN
	CMPQ DI, R9
	JAE  full
	MOVQ op_aux(SI), CX
	SUBQ $probe__size, CX

absent:
	ADDQ  $probe__size, CX
	MOVQ  probe_mask(CX), DX
	MOVQ  probe_offset(CX), AX
	TESTQ DX, DX
	JZ    found
	TESTQ DX, (BX)(AX*1)
	JZ    absent

found:
	MOVQ  probe_target(CX), SI
	MOVQ  probe_comma(CX), DX
	TESTL DX, DX
	JNZ   comma
	DISPATCH

comma:
	COMMA
	DISPATCH

full:
	TO_GO

// FOLLOW points the next frame at what the pointer at BX points to, unless that is nil.
#define FOLLOW \
	MOVQ  (BX), AX                               \
	TESTQ AX, AX                                 \
	JZ    null                                   \
	MOVQ  AX, (frame__size+frame_base)(R8)(CX*1) \
	NEXT                                         \
null:

HANDLER(doPointer<>)
	BEGIN
	FOLLOW
	NULL
	JUMP

HANDLER(doEmbed<>)
	BEGIN
	FOLLOW
	JUMP

HANDLER(doPresent<>)
	BEGIN
	CMPB (BX), $const_present
	JNE  null
	NEXT

null:
	NULL
	JUMP

// OPEN starts on the DX elements at BX.
#define OPEN \
	MOVQ BX, (frame__size+frame_base)(R8)(CX*1) \
	MOVQ DX, (frame__size+frame_left)(R8)(CX*1) \
	MOVB $'[', (DI)                             \
	INCQ DI                                     \
	NEXT

HANDLER(doSlice<>)
	BEGIN
	MOVQ  8(BX), DX
	MOVQ  (BX), BX
	TESTQ DX, DX
	JZ    empty
	OPEN

empty:
	TESTQ BX, BX
	JNZ   brackets
	CMPB  op_code(SI), $const_opList
	JNE   null

brackets:
	MOVW $0x5d5b, (DI)
	ADDQ $2, DI
	JUMP

null:
	NULL
	JUMP

HANDLER(doArray<>)
	BEGIN
	MOVQ op_aux(SI), DX
	MOVQ (DX), DX
	OPEN

HANDLER(doNext<>)
	BEGIN
	CMPQ DI, R9
	JAE  full
	INCQ DI
	MOVQ frame_left(R8)(CX*1), DX
	DECQ DX
	JZ   last
	MOVQ DX, frame_left(R8)(CX*1)
	MOVQ BX, frame_base(R8)(CX*1)
	MOVB $',', -1(DI)
	JUMP

last:
	MOVB $']', -1(DI)
	NEXT

full:
	TO_GO

HANDLER(doCheck<>)
	CMPQ DI, R9
	JAE  full
	NEXT

full:
	TO_GO

#include "vector_number_amd64.h"

#define ENTRY(code, name) DATA table<>+(8*code)(SB)/8, $name(SB)

ENTRY(const_opText, doText<>)
ENTRY(const_opString, doString<>)
ENTRY(const_opInt64, doInt64<>)
ENTRY(const_opInt32, doInt32<>)
ENTRY(const_opInt16, doInt16<>)
ENTRY(const_opInt8, doInt8<>)
ENTRY(const_opUint64, doUint64<>)
ENTRY(const_opUint32, doUint32<>)
ENTRY(const_opUint16, doUint16<>)
ENTRY(const_opUint8, doUint8<>)
ENTRY(const_opFloat64, doFloat64<>)
ENTRY(const_opFloat32, doFloat32<>)
ENTRY(const_opFixed64, doFixed64<>)
ENTRY(const_opFixed32, doFixed32<>)
ENTRY(const_opBool, doBool<>)
ENTRY(const_opOmit, doOmit<>)
ENTRY(const_opComma, doComma<>)
ENTRY(const_opPointer, doPointer<>)
ENTRY(const_opEmbed, doEmbed<>)
ENTRY(const_opPresent, doPresent<>)
ENTRY(const_opSlice, doSlice<>)
ENTRY(const_opList, doSlice<>)
ENTRY(const_opArray, doArray<>)
ENTRY(const_opNext, doNext<>)
ENTRY(const_opMember, doMember<>)
ENTRY(const_opCheck, doCheck<>)
ENTRY(const_opEnd, doInGo<>)
ENTRY(const_opAny, doAny<>)
ENTRY(const_opCall, doInGo<>) // and every later op, when the one before it jumps there
GLOBL table<>(SB), RODATA, $(8*const_opCall+8)

// func handlers() *[opCall + 1]uintptr
TEXT ·handlers(SB), NOSPLIT, $0-8
	LEAQ table<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
