// The assembly twin of encoder.run. Each op has a handler, which jumps straight to the next op's.
// Both vector tiers use this AVX2 code.
//
// A handler does only the common case of its op. Otherwise it leaves by TO_GO with the op's text
// written, and nothing else changed but bytes beyond rDst. Handlers write pointers only to the
// frames, which lie on the stack and so need no write barrier.

// These registers last throughout.
#define rOp        SI  // the *op
#define rDst       DI  // the write position
#define rFrames    R8  // the *[maxFrames]frame
#define rStop      R9  // the position from which loops and long strings return to Go
#define xZero      X11
#define ySpecials  Y12 // Escapes.Specials
#define yBackslash Y13 // in every byte
#define ySpace     Y14 // in every byte

// BEGIN sets these two. They, AX, DX, R10 to R13 and Y0 to Y3 are a handler's to clobber.
#define rValue BX // the address of the op's value
#define rFrame CX // the offset of the op's frame from rFrames

#define VEC(name)        ·vec+name(SB)
#define FRAME(part)      part(rFrames)(rFrame*1)
#define NEXT_FRAME(part) (frame__size+part)(rFrames)(rFrame*1)

#define VECTOR 32   // bytes
#define PAGE   4096 // the least size of one

// The offsets of the second words of a string, a slice and an interface.
#define LEN_WORD  8
#define DATA_WORD 8

#define HANDLER(name) TEXT name(SB), NOSPLIT|NOFRAME, $0

// Every handler ends in one of the next four macros. The first three clobber AX.

// DISPATCH goes to the handler of rOp.
#define DISPATCH \
	MOVQ op_handler(rOp), AX \
	JMP  AX

// NEXT goes on with o.at(opSize).
#define NEXT \
	ADDQ $op__size, rOp \
	DISPATCH

// JUMP goes on with o.at(o.jump).
#define JUMP \
	MOVLQSX op_jump(rOp), AX \
	ADDQ    AX, rOp          \
	DISPATCH

// TO_GO returns from runVector, and leaves the rest of rOp to Go.
#define TO_GO JMP leave<>(SB)

// WRITE_TEXT clobbers AX and Y0.
//
//	mem.Copy32(dst, &o.text)
//	dst += o.length
#define WRITE_TEXT \
	VMOVDQU op_text(rOp), Y0   \
	MOVBLZX op_length(rOp), AX \
	VMOVDQU Y0, (rDst)         \
	ADDQ    AX, rDst

// BEGIN is WRITE_TEXT, and then sets rFrame and rValue.
//
//	f := &frames[o.frame/frameSize]
//	value := f.base + o.offset
#define BEGIN \
	WRITE_TEXT                        \
	MOVBLZX op_frame(rOp), rFrame     \
	MOVQ    FRAME(frame_base), rValue \
	ADDQ    op_offset(rOp), rValue
