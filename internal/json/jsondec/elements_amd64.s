//go:build !purego && !go1.28

#include "go_asm.h"
#include "textflag.h"
#include "run_amd64.h"

// How many numbers the Go array at hand still lacks, or 0 outside one.
#define rMissing R13

// func runElements(d *decoder, r *run)
//
// It is the loop of decoder.slice, for elements that are strings, numbers or short arrays of numbers.
// The run moves on only past a whole element, so Go decodes again an array that was begun.
TEXT ·runElements(SB), NOSPLIT, $40-16
	START
	MOVQ rAt, first-40(SP)
	XORL rMissing, rMissing

element:
	MOVQ run_plan(rRun), rPlan
	CMPB plan_op(rPlan), $const_opArray
	JEQ  array

	// slot, target = target, target+plan.size; switch plan.op
dispatch:
	MOVQ rTarget, rSlot
	ADDQ plan_size(rPlan), rTarget
	CMPB plan_op(rPlan), $const_opInteger
	JB   string
	JEQ  integer
	READ_FLOAT

afterNumber:
	TESTQ rMissing, rMissing
	JNZ   inArray

	// r.at = at; r.left--; go on if there is room and a comma
afterElement:
	MOVQ rAt, run_at(rRun)
	DECQ run_left(rRun)
	JZ   notPlain
	CMPB NEXT_BYTE, $','
	JNE  notPlain
	INCQ rAt
	CHECK_QUANTUM(first-40(SP), notPlain)
	CMPB NEXT_BYTE, $' '
	JA   element
	PASS_SPACE(rAt, notPlain)
	JMP  element

	// missing, plan = plan.length, plan.elem
array:
	CMPB NEXT_BYTE, $'['
	JNE  notPlain
	MOVQ plan_length(rPlan), rMissing
	MOVQ plan_elem(rPlan), rPlan

	// Passes the bracket or the comma before a number.
item:
	INCQ rAt
	CMPB NEXT_BYTE, $' '
	JA   dispatch
	PASS_SPACE(rAt, notPlain)
	JMP  dispatch

inArray:
	DECQ rMissing
	JZ   arrayEnd
	CMPB NEXT_BYTE, $','
	JEQ  item

notPlain:
	VZEROUPPER
	RET

arrayEnd:
	CMPB NEXT_BYTE, $' '
	JA   bracket
	PASS_SPACE(rAt, notPlain)

bracket:
	CMPB NEXT_BYTE, $']'
	JNE  notPlain
	INCQ rAt
	JMP  afterElement

string:
	READ_STRING($0, longString, measured)
	JMP afterElement
	MEASURE_LONG_STRING(longString, further, measured)

integer:
	READ_INTEGER
	JMP afterNumber
	READ_RARE_INTEGER
	READ_RARE_FLOAT
