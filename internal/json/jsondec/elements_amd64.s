//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

// R13 counts the numbers that an array still lacks, and is 0 outside one.
// The run moves on only past a whole element, so Go decodes again an array that was begun.

// func runElements(d *decoder, r *run)
TEXT ·runElements(SB), NOSPLIT, $40-16
	BEGIN
	MOVQ DI, first-40(SP)
	XORL R13, R13

element:
	MOVQ run_plan(R11), R9
	CMPB plan_op(R9), $const_opArray
	JEQ  array

dispatch:
	MOVQ R12, R8
	ADDQ plan_size(R9), R12
	CMPB plan_op(R9), $const_opInteger
	JB   string
	JEQ  integer
	FLOAT

value:
	TESTQ R13, R13
	JNZ   inArray

whole:
	MOVQ DI, run_at(R11)
	DECQ run_left(R11)
	JZ   other
	CMPB (SI)(DI*1), $','
	JNE  other
	INCQ DI
	IN_TIME(first-40(SP), other)
	CMPB (SI)(DI*1), $' '
	JA   element
	SPACE(DI, other)
	JMP  element

array:
	CMPB (SI)(DI*1), $'['
	JNE  other
	MOVQ plan_length(R9), R13
	MOVQ plan_elem(R9), R9

item:
	INCQ DI
	CMPB (SI)(DI*1), $' '
	JA   dispatch
	SPACE(DI, other)
	JMP  dispatch

inArray:
	DECQ R13
	JZ   arrayEnd
	CMPB (SI)(DI*1), $','
	JEQ  item

other:
	VZEROUPPER
	RET

arrayEnd:
	PEEK(DI, bracket, other)
	CMPB (SI)(DI*1), $']'
	JNE  other
	INCQ DI
	JMP  whole

string:
	STRING
	JMP whole
	LONG_STRING

integer:
	INTEGER
	JMP value
	ODD_INTEGER
	ODD_FLOAT
