// Reads a decimal of up to 19 significant digits and no exponent, without a branch on its sign or length.
// It starts with the text in SI and the offset in DI, and jumps to decline for any other number.
// The package that includes this has a type constants and a variable vec, which are a number.Constants.
//
// SI   the number's first digit   R8   digits before the point   R10  digits in all
// DI   the offset of its end      R9   digits after it           R11  1 if it is negative
// AX   the digits' value          R12  the result's bits

#define VEC(name) ·vec+name(SB)

// READ_DECIMAL finds the point and the end in one vector. It then loads the bytes before
// the end twice, one apart, and blends the two to close the gap that the point leaves.
#define READ_DECIMAL \
	ADDQ         DI, SI                        \
	VMOVDQU      VEC(constants_Zero), Y3       \
	VMOVDQU      (SI), Y0                      \
	XORL         R11, R11                      \
	CMPB         (SI), $'-'                    \
	SETEQ        R11                           \
	VPSUBB       Y3, Y0, Y0                    \
	VPMINUB      VEC(constants_Nine), Y0, Y1   \
	VPCMPEQB     Y0, Y1, Y1                    \
	VPMOVMSKB    Y1, AX                        \
	ADDQ         R11, SI                       \
	ADDQ         R11, DI                       \
	SHRXL        R11, AX, AX                   \
	NOTQ         AX                            \
	TZCNTQ       AX, R8                        \
	JEQ          decline                       \
	BLSRQ        AX, AX                        \
	TZCNTQ       AX, CX                        \
	MOVQ         R8, R10                       \
	LEAQ         -1(CX), DX                    \
	CMPB         (SI)(R8*1), $'.'              \
	CMOVQNE      R8, CX                        \
	CMOVQEQ      DX, R10                       \
	ADDQ         CX, DI                        \
	MOVQ         R10, R9                       \
	SUBQ         R8, R9                        \
	CMPQ         R10, $22                      \
	JA           decline                       \
	MOVBLZX      (SI)(CX*1), AX                \
	ORL          $0x20, AX                     \
	CMPL         AX, $'e'                      \
	JEQ          decline                       \
	CMPB         -1(SI)(CX*1), $'.'            \
	JEQ          decline                       \
	LEAL         -1(R8), DX                    \
	XORL         BX, BX                        \
	CMPB         (SI), $'0'                    \
	CMOVLNE      BX, DX                        \
	TESTL        DX, DX                        \
	JNZ          decline                       \
	LEAQ         VEC(constants_Window), BX     \
	VMOVDQU      -32(SI)(R10*1), Y0            \
	VMOVDQU      (BX)(R9*1), Y1                \
	VPBLENDVB    Y1, -32(SI)(CX*1), Y0, Y0     \
	VPSUBB       Y3, Y0, Y0                    \
	VPAND        (BX)(R10*1), Y0, Y0           \
	VPMADDUBSW   VEC(constants_Pairs), Y0, Y0  \
	VPMADDWD     VEC(constants_Fours), Y0, Y0  \
	VEXTRACTI128 $1, Y0, X1                    \
	VPACKUSDW    X1, X0, X0                    \
	VPMADDWD     VEC(constants_Eights), X0, X0

// CONVERT takes X0, whose last three lanes have the digits by eights, and leaves the float there.
// It follows parseFloat: Clinger for up to 15 digits, and else Eisel and Lemire.
#define CONVERT \
	CMPQ        R10, $15                   \
	JA          long                       \
	VPSRLDQ     $8, X0, X0                 \
	VCVTDQ2PD   X0, X0                     \
	VPERMILPD   $1, X0, X1                 \
	MOVQ        VEC(constants_Exact), BX   \
	VFMADD132SD (8*8)(BX), X1, X0          \
divide:                                    \
	VDIVSD      (BX)(R9*8), X0, X0         \
	JMP         converted                  \
exact:                                     \
	VCVTSI2SDQ  AX, X3, X0                 \
	MOVQ        VEC(constants_Exact), BX   \
	JMP         divide                     \
long:                                      \
	VPEXTRQ     $1, X0, AX                 \
	MOVL        AX, DX                     \
	SHRQ        $32, AX                    \
	IMUL3Q      $100000000, DX, DX         \
	ADDQ        DX, AX                     \
	VPEXTRD     $1, X0, DX                 \
	CMPL        DX, $1000                  \
	JAE         decline                    \
	MOVQ        $10000000000000000, CX     \
	IMULQ       CX, DX                     \
	ADDQ        DX, AX                     \
	JZ          exact                      \
	LZCNTQ      AX, R8                     \
	SHLXQ       R8, AX, DX                 \
	MOVQ        R9, CX                     \
	NEGQ        CX                         \
	MOVQ        VEC(constants_Leading), BX \
	MULXQ       (BX)(CX*8), CX, R12        \
	LEAL        1(R12), CX                 \
	TESTL       $0x1fe, CX                 \
	JNZ         sure                       \
	CMPQ        R8, $11                    \
	JAE         exact                      \
	JMP         decline                    \
sure:                                      \
	MOVQ        R12, DX                    \
	SHRQ        $63, DX                    \
	LEAL        9(DX), CX                  \
	SHRXQ       CX, R12, R12               \
	INCQ        R12                        \
	SHRQ        $1, R12                    \
	IMUL3Q      $-217706, R9, CX           \
	SARQ        $16, CX                    \
	SUBQ        R8, DX                     \
	LEAQ        1085(CX)(DX*1), CX         \
	SHLQ        $52, CX                    \
	ADDQ        CX, R12                    \
	VMOVQ       R12, X0                    \
converted:                                 \
	SHLQ        $63, R11                   \
	VMOVQ       R11, X1                    \
	VPOR        X1, X0, X0

// NARROW makes the result a float32, unless it lies halfway between two.
#define NARROW \
	VMOVD     X0, AX          \
	ANDL      $0x1fffffff, AX \
	CMPL      AX, $0x10000000 \
	JEQ       decline         \
	VCVTSD2SS X0, X0, X0
