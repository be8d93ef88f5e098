//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

// R13 is the run's field.

// KEY passes the key at DI and its colon if they are the field's, and else jumps to lookUp.
#define KEY \
	VMOVDQU (SI)(DI*1), Y0          \
	VPXOR   field_word(R13), Y0, Y0 \
	VPTEST  field_mask(R13), Y0     \
	JNZ     lookUp                  \
	MOVQ    field_width(R13), AX    \
	CMPQ    AX, $32                 \
	JA      wideKey                 \
	ADDQ    AX, DI

// BLANK passes the one space that may follow a colon.
#define BLANK(none) \
	CMPB (SI)(DI*1), $' ' \
	JNE  none             \
	INCQ DI               \
none:

#define DISPATCH \
	MOVQ field_offset(R13), R8           \
	ADDQ R12, R8                         \
	MOVQ field_plan(R13), R9             \
	CMPB field_op(R13), $const_opInteger \
	JB   string                          \
	JEQ  integer                         \
	JMP  rarer

#define SEPARATOR \
	CMPB (SI)(DI*1), $',' \
	JNE  notComma         \
	INCQ DI               \
	CMPB (SI)(DI*1), $' ' \
	JBE  spaced           \
	KEY                   \
	DISPATCH

// NEXT goes on after the field's value. Each kind has its own copy, which spares a jump.
#define NEXT \
	ADDQ $field__size, R13 \
	SEPARATOR

#define LEAVE(where) \
	MOVB $where, run_place(R11) \
	MOVQ DI, run_at(R11)        \
	MOVQ R13, run_field(R11)    \
	VZEROUPPER                  \
	RET

// SAME adds to DX the bits in which a word of the sample differs from the name at BX.
#define SAME(word, part) \
	MOVQ word, AX                      \
	ANDQ (nameKey_mask+part)(BX), AX   \
	XORQ (nameKey_sample+part)(BX), AX \
	ORQ  AX, DX

// func runMembers(d *decoder, r *run)
TEXT ·runMembers(SB), NOSPLIT, $32-16
	BEGIN
	MOVQ run_field(R11), R13
	CMPB run_place(R11), $const_afterValue
	JB   key
	JA   dispatch

separator:
	SEPARATOR

spaced:
	INDENT(DI, run_inner, keyMoved, key)
	KEY

colon:
	BLANK(dispatch)
	DISPATCH

wideKey:
	VMOVDQU 32(SI)(DI*1), X0
	VPXOR   (field_word+32)(R13), X0, X0
	VPTEST  (field_mask+32)(R13), X0
	JNZ     lookUp
	ADDQ    AX, DI
	JMP     colon

string:
	STRING
	NEXT
	LONG_STRING

integer:
	INTEGER
	NEXT
	ODD_INTEGER

rarer:
	MOVBLZX field_op(R13), AX
	CMPL    AX, $const_opBool
	JEQ     bool
	JB      float
	CMPL    AX, $const_opSlice
	JEQ     slice
	CMPL    AX, $const_opAny
	JEQ     reference
	CMPL    AX, $const_opPointer
	JEQ     pointer
	CMPL    AX, $const_opFloat32
	JEQ     float

leaveAtValue:
	LEAVE(const_atValue)

float:
	FLOAT
	NEXT
	ODD_FLOAT

	// Without a branch on the value, which is often as likely true as false.
bool:
	MOVL    $const_trueWord, AX
	MOVL    $const_alseWord, BX
	XORL    CX, CX
	CMPB    (SI)(DI*1), $'f'
	CMOVLEQ BX, AX
	SETEQ   CX
	LEAQ    (DI)(CX*1), DX
	CMPL    AX, (SI)(DX*1)
	JNE     other
	XORL    $1, CX
	MOVB    CX, (R8)
	LEAQ    4(DX), DI
	NEXT

slice:
	CMPW (SI)(DI*1), $0x5d5b // []
	JNE  reference
	CMPQ (R8), $0
	JNE  leaveAtValue
	CMPQ decoder_depth(R14), $const_maxDepth
	JGE  leaveAtValue
	MOVQ ·nowhere(SB), AX
	MOVQ AX, (R8)
	ADDQ $2, DI
	NEXT

	// A pointer to a number or a bool gets a word of the chunk, as from Chunks.Scalar.
	// Until Go has stored that, the slot must not look nil to a repeated key.
pointer:
	CMPB    (SI)(DI*1), $'n'
	JEQ     reference
	MOVQ    plan_elem(R9), R9
	MOVBLZX plan_op(R9), R10
	LEAL    -const_opInteger(R10), AX
	CMPL    AX, $(const_opBool-const_opInteger)
	JA      leaveAtValue
	CMPB    (SI)(DI*1), $' '
	JBE     leaveAtValue
	CMPQ    (R8), $0
	JNE     leaveAtValue
	MOVQ    OWED(debts_n), DX
	CMPQ    DX, $const_maxDebts
	JEQ     leaveAtValue
	MOVQ    CHUNKS(chunks_free), CX
	ANDQ    $~7, CX
	SUBQ    $8, CX
	JLE     leaveAtValue
	MOVQ    CX, CHUNKS(chunks_free)
	MOVQ    CHUNKS(chunks_block), BX
	ADDQ    $(const_blockSize-8), BX
	SUBQ    CX, BX
	MOVQ    $0, (BX)
	OWE(BX)
	MOVQ    ·nowhere(SB), AX
	MOVQ    AX, (R8)
	MOVQ    BX, R8
	CMPL    R10, $const_opFloat64
	JB      integer
	JEQ     float
	JMP     bool

	// null changes neither a reference that is nil nor a scalar.
reference:
	CMPQ (R8), $0
	JNE  leaveAtValue

other:
	CMPL (SI)(DI*1), $const_nullWord
	JNE  leaveAtValue
	ADDQ $4, DI
	NEXT

	// If another object follows this one, and there is a target for it, the run goes on there.
notComma:
	CMPB (SI)(DI*1), $' '
	JA   closer
	INDENT(DI, run_outer, closerMoved, closer)
	CMPB (SI)(DI*1), $'}'
	JNE  leaveAfterValue
	CMPQ run_left(R11), $1
	JEQ  leaveAfterValue
	CMPB 1(SI)(DI*1), $','
	JNE  leaveAfterValue
	LEAQ 2(DI), BX
	CMPB (SI)(BX*1), $' '
	JA   opener
	INDENT(BX, run_outer, openerMoved, opener)
	CMPB (SI)(BX*1), $'{'
	JNE  leaveAfterValue
	INCQ BX
	CMPB (SI)(BX*1), $' '
	JA   quote
	INDENT(BX, run_inner, quoteMoved, quote)
	CMPB (SI)(BX*1), $'"'
	JNE  leaveAfterValue
	IN_TIME(run_at(R11), leaveAfterValue)
	MOVQ BX, DI
	DECQ run_left(R11)
	MOVQ run_plan(R11), AX
	ADDQ plan_size(AX), R12
	MOVQ R12, run_target(R11)
	MOVQ plan_object(AX), AX
	MOVQ object_fields(AX), R13
	JMP  key

	MEND(DI, run_inner, keyMoved, key, leaveAtKey)
	MEND(DI, run_outer, closerMoved, closer, leaveAfterValue)
	MEND(BX, run_outer, openerMoved, opener, leaveAfterValue)
	MEND(BX, run_inner, quoteMoved, quote, leaveAfterValue)

leaveAfterValue:
	LEAVE(const_afterValue)

	// This is decoder.find for a name that its sample holds whole.
	// R8, R9 and R10 are the sample, CX is the slot, and the frame has the name's length.
lookUp:
	IN_TIME(run_at(R11), leaveAtKey)
	CMPB    (SI)(DI*1), $'"'
	JNE     leaveAtKey
	LEAQ    1(DI), BX
	BITS(index_Stops, BX)
	LEAL    -1(CX), AX
	CMPL    AX, $const_sampled
	JAE     leaveAtKey
	ADDQ    SI, BX
	CMPW    (BX)(CX*1), $0x3a22 // ":
	JNE     leaveAtKey
	MOVQ    CX, length-8(SP)
	XORL    AX, AX
	MOVL    CX, DX
	SUBL    $8, DX
	CMOVLCS AX, DX
	LEAL    (AX)(CX*8), AX
	BZHIQ   AX, (BX), R8
	BZHIQ   AX, (BX)(DX*1), R10
	SHRL    $1, DX
	BZHIQ   AX, (BX)(DX*1), R9
	MOVQ    $0x2020202020202020, BX
	MOVQ    R8, AX
	ORQ     BX, AX
	ADDQ    AX, CX
	MOVQ    R9, AX
	ORQ     BX, AX
	ROLQ    $19, AX
	ADDQ    AX, CX
	ORQ     R10, BX
	ROLQ    $37, BX
	ADDQ    BX, CX
	MOVQ    $0x9e3779b97f4a7c15, AX
	IMULQ   AX, CX
	MOVQ    run_plan(R11), AX
	MOVQ    plan_object(AX), AX
	MOVQ    AX, object-16(SP)
	MOVQ    object_shift(AX), DX
	SHRXQ   DX, CX, CX

probe:
	MOVQ  object_slots(AX), BX
	MOVQ  (BX)(CX*8), BX
	TESTQ BX, BX
	JZ    unknown
	MOVQ  length-8(SP), DX
	XORQ  nameKey_length(BX), DX
	SAME(R8, sample_head)
	SAME(R9, sample_middle)
	SAME(R10, sample_tail)
	JNZ   collision
	MOVQ  nameKey_field(BX), R13
	ADDQ  length-8(SP), DI
	ADDQ  $3, DI
	JMP   colon

collision:
	MOVQ object-16(SP), AX
	MOVQ (object_slots+8)(AX), DX
	DECQ DX
	INCQ CX
	ANDQ DX, CX
	JMP  probe

unknown:
	ORQ   R9, R8
	ORQ   R10, R8
	MOVQ  $0x8080808080808080, DX
	TESTQ DX, R8
	JNZ   leaveAtKey
	CMPB  object_settled(AX), $0
	JEQ   leaveAtKey
	TESTB $const_RejectUnknown, decoder_Flags(R14)
	JNZ   leaveAtKey
	ADDQ  length-8(SP), DI
	ADDQ  $3, DI
	BLANK(unwanted)
	MOVL  (SI)(DI*1), AX
	CMPB  AX, $'"'
	JNE   unwantedScalar
	LEAQ  1(DI), BX
	BITS(index_Stops, BX)
	JCS   leaveAtUnknown
	ADDQ  CX, BX
	CMPB  (SI)(BX*1), $'"'
	JNE   leaveAtUnknown
	LEAQ  1(BX), DI
	JMP   separator

unwantedScalar:
	LEAQ 4(DI), BX
	CMPL AX, $const_nullWord
	JEQ  passed
	CMPL AX, $const_trueWord
	JEQ  passed
	CMPB AX, $'f'
	JNE  unwantedNumber
	INCQ BX
	CMPL 1(SI)(DI*1), $const_alseWord
	JEQ  passed

leaveAtUnknown:
	LEAVE(const_atUnknown)

unwantedNumber:
	MOVQ DI, BX
	DIGITS(leaveAtUnknown)

passed:
	MOVQ BX, DI
	JMP  separator

leaveAtKey:
	LEAVE(const_atKey)
