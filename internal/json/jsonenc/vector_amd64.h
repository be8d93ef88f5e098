// Each op has a handler that jumps straight to the next op's. Both vector tiers use this
// AVX2 code. Throughout:
//
//	SI  the op               R8  the frames          Y14  spaces        Y12  the style's specials
//	DI  the write position   R9  where to stop       Y13  backslashes   X11  zero
//
// AX to DX, R10 to R13 and Y0 to Y3 are free. Handlers write pointers only to the frames,
// which lie on the stack.

#define VEC(name) ·vec+name(SB)

#define DISPATCH \
	MOVQ op_handler(SI), AX \
	JMP  AX

#define NEXT \
	ADDQ $op__size, SI \
	DISPATCH

#define JUMP \
	MOVLQSX op_jump(SI), AX \
	ADDQ    AX, SI          \
	DISPATCH

#define WRITE_TEXT \
	VMOVDQU op_text(SI), Y0   \
	MOVBLZX op_length(SI), AX \
	VMOVDQU Y0, (DI)          \
	ADDQ    AX, DI

// BEGIN writes the op's text, and leaves its frame's offset in CX and its value's address in BX.
#define BEGIN \
	WRITE_TEXT                       \
	MOVBLZX op_frame(SI), CX         \
	MOVQ    frame_base(R8)(CX*1), BX \
	ADDQ    op_offset(SI), BX

#define HANDLER(name) TEXT name(SB), NOSPLIT|NOFRAME, $0

// TO_GO leaves the op to Go.
#define TO_GO JMP leave<>(SB)
