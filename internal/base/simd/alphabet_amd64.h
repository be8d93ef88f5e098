// What the kernels of both directions share. R8 is the alphabet, and R9 the shape of its letters.

#define TABLE(name) (Alphabet_tables+name)(R8)

// FIND_SHAPE sets R9, and R10 to the bits of a letter.
#define FIND_SHAPE \
	MOVBLZX Alphabet_bits(R8), R10     \
	LEAL    -4(R10), AX                \
	IMUL3L  $shape__size, AX, AX       \
	LEAQ    ·shapes(SB), R9            \
	ADDQ    AX, R9

// KNOW_SHAPE sets R9 for letters of which 16 hold so many bytes.
#define KNOW_SHAPE(half) LEAQ ·shapes+((half/2-4)*shape__size)(SB), R9

#define UNLESS_VBMI(label) \
	CMPB ·current(SB), $const_avx512 \
	JNE  label                       \
	CMPB ·hasVBMI(SB), $0            \
	JEQ  label

// FIRST sets the mask k to the first n bytes.
#define FIRST(n, k) \
	MOVQ  $-1, R13    \
	BZHIQ n, R13, R13 \
	KMOVQ R13, k
