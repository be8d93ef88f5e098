//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// QUANTUM is about how many bytes one call writes, since it can't be preempted.
#define QUANTUM 8192

// The runtime puts objects of one size side by side as they are made, so what lies this far after a string
// or a pointer's target is often encoded soon. Fetching it ahead hides the wait for a value that has left the cache.
#define NEIGHBOURS 256

// Text, as little-endian words.
#define NULL_WORD   0x6c6c756e // null
#define EMPTY_ARRAY 0x5d5b     // []

// func runVector(o *op, dst unsafe.Pointer, room int, specials *[32]byte, frames *[maxFrames]frame) (*op, unsafe.Pointer)
TEXT ·runVector(SB), NOSPLIT|NOFRAME, $0-56
	MOVQ    o+0(FP), rOp
	MOVQ    dst+8(FP), rDst
	MOVQ    specials+24(FP), BX
	MOVQ    frames+32(FP), rFrames
	MOVL    $QUANTUM, rStop
	CMPQ    rStop, room+16(FP)
	CMOVQGT room+16(FP), rStop
	ADDQ    rDst, rStop // dst + min(QUANTUM, room)
	VMOVDQU (BX), ySpecials
	VMOVDQU VEC(constants_backslash), yBackslash
	VMOVDQU VEC(constants_space), ySpace
	VPXOR   xZero, xZero, xZero
	DISPATCH

// leave returns from runVector, whose arguments it shares.
TEXT leave<>(SB), NOSPLIT|NOFRAME, $0-56
	MOVQ rOp, ret+40(FP)
	MOVQ rDst, ret1+48(FP)
	VZEROUPPER
	RET

// doInGo is the handler of every op that has no assembly.
HANDLER(doInGo<>)
	WRITE_TEXT
	TO_GO

HANDLER(doText<>)
	WRITE_TEXT
	NEXT

// MARK_UNUSUAL finds the bytes that need an escape or are beyond ASCII.
// In: Y0. Out: a bit for each in AX. Clobbers Y1 to Y3.
#define MARK_UNUSUAL \
	VPSHUFB   Y0, ySpecials, Y1  \
	VPCMPEQB  Y0, Y1, Y1         \ // a quote, or what HTML needs escaped
	VPCMPEQB  Y0, yBackslash, Y2 \
	VPCMPGTB  Y0, ySpace, Y3     \ // signed, so bytes from 0x80 up too
	VPOR      Y2, Y1, Y1         \
	VPOR      Y3, Y1, Y1         \
	VPMOVMSKB Y1, AX

// The registers of WRITE_STRING.
#define rBytes  BX  // the string's data
#define rLength DX
#define rOffset CX  // of the vector at hand
#define rLast   R10 // the offset of the last vector

// CLOSE_STRING ends a string whose bytes have been copied, and exits by NEXT.
#define CLOSE_STRING \
	MOVB $'"', 1(rDst)(rLength*1) \
	LEAQ 2(rDst)(rLength*1), rDst \
	NEXT

// WRITE_STRING is e.quote for plain ASCII. A short string is read as one vector, unless that would
// reach into the next page. A long one ends with a vector that overlaps the one before.
// In: rValue, the address of a string. Exits by NEXT, to writeAccented, or by TO_GO at its label notPlain.
#define WRITE_STRING \
	MOVQ       LEN_WORD(rValue), rLength \
	MOVQ       (rValue), rBytes          \
	MOVB       $'"', (rDst)              \
	XORL       rOffset, rOffset          \
	CMPQ       rLength, $VECTOR          \
	JA         long                      \
	TESTQ      rLength, rLength          \
	CMOVQEQ    rOp, rBytes               \ // an empty string may point anywhere
	PREFETCHT0 NEIGHBOURS(rBytes)        \
	MOVL       rBytes, AX                \
	ANDL       $(PAGE-1), AX             \
	CMPL       AX, $(PAGE-VECTOR)        \
	JA         notPlain                  \ // the vector would cross a page
	VMOVDQU    (rBytes), Y0              \
	VMOVDQU    Y0, 1(rDst)               \
	MARK_UNUSUAL                         \
	BZHIL      rLength, AX, AX           \ // ignore what follows the string
	JNZ        unusual                   \
	CLOSE_STRING                         \
long:                                    \
	PREFETCHT0 (rBytes)(rLength*8)       \ // eight neighbours on
	PREFETCHT0 64(rBytes)(rLength*8)     \
	LEAQ       (rDst)(rLength*1), AX     \
	CMPQ       AX, rStop                 \
	JAE        notPlain                  \ // no room, or too long for one quantum
	LEAQ       -VECTOR(rLength), rLast   \
block:                                   \
	VMOVDQU    (rBytes)(rOffset*1), Y0   \
	VMOVDQU    Y0, 1(rDst)(rOffset*1)    \
	MARK_UNUSUAL                         \
	TESTL      AX, AX                    \
	JNZ        unusual                   \
	ADDQ       $VECTOR, rOffset          \
	CMPQ       rOffset, rLast            \
	JB         block                     \
	MOVQ       rLast, rOffset            \
	VMOVDQU    (rBytes)(rLast*1), Y0     \
	VMOVDQU    Y0, 1(rDst)(rLast*1)      \
	MARK_UNUSUAL                         \
	TESTL      AX, AX                    \
	JNZ        unusual                   \
	CLOSE_STRING                         \
unusual:                                 \
	JMP        writeAccented<>(SB)       \
notPlain:                                \
	TO_GO

// The registers of writeAccented have a bit for each byte of the vector at hand.
#define rLeads    R10 // the first bytes of two-byte characters
#define rSeconds  R11 // the bytes that go on with a character
#define rExpected R12 // the bytes that follow a lead
#define rTaken    R13 // no bitmap, but how many of the vector's bytes are the string's

// writeAccented goes on from WRITE_STRING, whose string is plain before rOffset. It also
// takes the characters of two bytes, which the Latin, Greek, Cyrillic, Hebrew and Arabic scripts have.
// One name in a few holds some, and a return to Go would cost more than the whole string.
// In: AX, the unusual bytes of the vector at rOffset.
HANDLER(writeAccented<>)
	TZCNTL  AX, AX
	ADDQ    rOffset, AX
	MOVBLZX (rBytes)(AX*1), AX
	SUBL    $const_firstLead, AX
	CMPL    AX, $(const_lastLead-const_firstLead)
	JA      other
	LEAL    -1(rBytes)(rLength*1), AX
	ANDL    $(PAGE-1), AX
	CMPL    AX, $(PAGE-VECTOR)
	JA      other // the last vector might cross a page
	XORL    rExpected, rExpected

block:
	MOVQ      rLength, rTaken
	SUBQ      rOffset, rTaken
	MOVL      $VECTOR, AX
	CMPQ      rTaken, AX
	CMOVQHI   AX, rTaken
	VMOVDQU   (rBytes)(rOffset*1), Y0
	VMOVDQU   Y0, 1(rDst)(rOffset*1)
	MARK_UNUSUAL
	VPSUBB    VEC(constants_leadBias), Y0, Y1
	VPCMPGTB  VEC(constants_beforeLeads), Y1, Y1
	VPMOVMSKB Y1, rLeads
	VPSUBB    VEC(constants_secondBias), Y0, Y1
	VPCMPGTB  VEC(constants_beforeSeconds), Y1, Y1
	VPMOVMSKB Y1, rSeconds
	BZHIL     rTaken, AX, AX
	BZHIL     rTaken, rLeads, rLeads
	BZHIL     rTaken, rSeconds, rSeconds

	// Nothing else may be unusual, and the second bytes must be just those after a lead.
	XORL rLeads, AX
	CMPL AX, rSeconds
	JNE  other
	LEAQ (rExpected)(rLeads*2), rExpected
	CMPL rExpected, rSeconds
	JNE  other
	SHRQ $VECTOR, rExpected
	ADDQ $VECTOR, rOffset
	CMPQ rOffset, rLength
	JB   block
	TESTL rExpected, rExpected
	JNZ  other                    // it ends with a lead
	CLOSE_STRING

other:
	TO_GO

HANDLER(doString<>)
	BEGIN
	WRITE_STRING

// doMember writes a map's key. Go does the same again if the key isn't plain.
//
//	f.next().base = m.value
//	dst = e.quote(dst, *m.key)
HANDLER(doMember<>)
	BEGIN
	MOVQ member_value(rValue), AX
	MOVQ AX, NEXT_FRAME(frame_base)
	MOVQ member_key(rValue), rValue
	WRITE_STRING

// WRITE_NULL is putNull.
#define WRITE_NULL \
	MOVL $NULL_WORD, (rDst) \
	ADDQ $4, rDst

// doAny is e.writeAny for nil, a string and a float64.
HANDLER(doAny<>)
	BEGIN
	MOVQ  (rValue), AX // the type word
	TESTQ AX, AX
	JNZ   value
	WRITE_NULL
	NEXT

value:
	CMPQ AX, VEC(constants_stringType)
	MOVQ DATA_WORD(rValue), rValue
	JNE  notString
	WRITE_STRING

notString:
	CMPQ AX, VEC(constants_floatType)
	JNE  notPlain
	JMP  putFloat64<>(SB)

// doBool is putBool.
//
//	mem.Store64(dst, 0, boolWords[v])
//	dst += len("false") - v
HANDLER(doBool<>)
	BEGIN
	MOVBLZX (rValue), AX
	ANDL    $1, AX
	LEAQ    VEC(constants_bools), CX
	MOVQ    (CX)(AX*8), CX
	MOVQ    CX, (rDst)
	ADDQ    $5, rDst
	SUBQ    AX, rDst
	NEXT

// WRITE_COMMA is putComma. Clobbers AX.
#define WRITE_COMMA \
	XORL  AX, AX         \
	CMPB  -1(rDst), $'{' \
	SETNE AX             \
	MOVB  $',', (rDst)   \
	ADDQ  AX, rDst

HANDLER(doComma<>)
	WRITE_TEXT
	WRITE_COMMA
	NEXT

#define rProbe R10

// doOmit skips the absent fields of a run.
//
//	p := firstPresent(o.aux, f.base)
//	if p.follows { f.next().base = the field }
//	if p.comma { dst = putComma(dst) }
//	o = p.target
HANDLER(doOmit<>)
	BEGIN // the offset is 0, so rValue is f.base
	CMPQ rDst, rStop
	JAE  full
	MOVQ op_aux(rOp), rProbe
	SUBQ $probe__size, rProbe

absent:
	ADDQ  $probe__size, rProbe
	MOVQ  probe_mask(rProbe), DX
	MOVQ  probe_offset(rProbe), AX
	TESTQ DX, DX
	JZ    found // the probe that ends the run
	ANDQ  (rValue)(AX*1), DX
	JZ    absent

	// Any other word than a pointer must stay out of the frames, where the collector would follow it.
	CMPB       probe_follows(rProbe), $0
	JEQ        found
	MOVQ       DX, NEXT_FRAME(frame_base)
	PREFETCHT0 NEIGHBOURS(DX)

found:
	MOVQ probe_target(rProbe), rOp
	CMPB probe_comma(rProbe), $0
	JNE  comma
	DISPATCH

comma:
	WRITE_COMMA
	DISPATCH

full:
	TO_GO

// FOLLOW_POINTER points the next frame at the target of the pointer at rValue, and exits by NEXT.
// For nil it falls through, by its label null. Clobbers AX.
#define FOLLOW_POINTER \
	MOVQ       (rValue), AX               \
	TESTQ      AX, AX                     \
	JZ         null                       \
	MOVQ       AX, NEXT_FRAME(frame_base) \
	PREFETCHT0 NEIGHBOURS(AX)             \
	NEXT                                  \
null:

HANDLER(doPointer<>)
	BEGIN
	FOLLOW_POINTER
	WRITE_NULL
	JUMP

HANDLER(doEmbed<>)
	BEGIN
	FOLLOW_POINTER
	JUMP

// doPresent tests an Optional's first byte, which is its schema.Presence.
HANDLER(doPresent<>)
	BEGIN
	CMPB (rValue), $const_present
	JNE  null
	NEXT

null:
	WRITE_NULL
	JUMP

// OPEN_ARRAY starts on the DX > 0 elements at rValue, and exits by NEXT.
//
//	*f.next() = frame{value, n}
//	dst = mem.Put(dst, '[')
#define OPEN_ARRAY \
	MOVQ rValue, NEXT_FRAME(frame_base) \
	MOVQ DX, NEXT_FRAME(frame_left)     \
	MOVB $'[', (rDst)                   \
	INCQ rDst                           \
	NEXT

// doSlice serves opSlice and opList, which differ only for nil.
HANDLER(doSlice<>)
	BEGIN
	MOVQ  LEN_WORD(rValue), DX
	MOVQ  (rValue), rValue
	TESTQ DX, DX
	JZ    empty
	OPEN_ARRAY

empty:
	TESTQ rValue, rValue
	JNZ   brackets
	CMPB  op_code(rOp), $const_opList
	JNE   null

brackets:
	MOVW $EMPTY_ARRAY, (rDst)
	ADDQ $2, rDst
	JUMP

null:
	WRITE_NULL
	JUMP

// doArray finds its length behind o.aux.
HANDLER(doArray<>)
	BEGIN
	MOVQ op_aux(rOp), DX
	MOVQ (DX), DX
	OPEN_ARRAY

// doNext ends an element. Its offset is an element's size, so rValue is the next one.
//
//	f.left--
//	if f.left == 0 { write ']' and go on }
//	else { f.base += o.offset; write ',' and jump back }
HANDLER(doNext<>)
	BEGIN
	CMPQ rDst, rStop
	JAE  full
	INCQ rDst
	MOVQ FRAME(frame_left), DX
	DECQ DX
	JZ   last
	MOVQ DX, FRAME(frame_left)
	MOVQ rValue, FRAME(frame_base)
	MOVB $',', -1(rDst)
	JUMP

last:
	MOVB $']', -1(rDst)
	NEXT

full:
	TO_GO

// doCheck has no text. Go makes the room.
HANDLER(doCheck<>)
	CMPQ rDst, rStop
	JAE  full
	NEXT

full:
	TO_GO

#include "vector_number_amd64.h"

// ENTRY puts a handler in the table that handlers returns.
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
