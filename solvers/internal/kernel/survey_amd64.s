//go:build !purego

#include "textflag.h"

#define CELLS  SI
#define LAST   DI
#define STARTS DX
#define VALID  Y0

#define SPREAD(value, low, into) \
	MOVL         $(value), AX; \
	VMOVD        AX, low;      \
	VPBROADCASTB low, into

// A byte is a cell if the entries for its two nibbles share a bit. The bits stand for the high nibbles 2, 4, 6, and
// 5 or 7.
DATA nibbles<>+0(SB)/8, $0x0e0e0e0e0f0e0e0a
DATA nibbles<>+8(SB)/8, $0x06070606060e0e0e
DATA nibbles<>+16(SB)/8, $0x0804080200010000
GLOBL nibbles<>(SB), RODATA|NOPTR, $32

// CHECK leaves a zero in VALID for each of 32 bytes that is no cell, and a bit for each start in AX.
#define CHECK(address) \
	VMOVDQU   (address), Y1; \
	VPCMPEQB  Y8, Y1, Y2;    \
	VPMOVMSKB Y2, AX;        \
	VPSRLW    $4, Y1, Y2;    \
	VPAND     Y9, Y2, Y2;    \
	VPSHUFB   Y1, Y10, Y1;   \
	VPSHUFB   Y2, Y11, Y2;   \
	VPAND     Y1, Y2, Y2;    \
	VPMINUB   Y2, VALID, VALID

// func surveyAVX2(cells string) (starts int, valid bool)
TEXT ·surveyAVX2(SB), NOSPLIT, $0-25
	MOVQ     cells_base+0(FP), CELLS
	MOVQ     cells_len+8(FP), LAST
	LEAQ     -32(CELLS)(LAST*1), LAST
	SPREAD('@', X8, Y8)
	SPREAD(0x0f, X9, Y9)

	VBROADCASTI128 nibbles<>+0(SB), Y10
	VBROADCASTI128 nibbles<>+16(SB), Y11

	VPCMPEQB VALID, VALID, VALID
	XORL     STARTS, STARTS

loop:
	CHECK(CELLS)
	POPCNTL AX, AX
	ADDQ    AX, STARTS
	ADDQ    $32, CELLS
	CMPQ    CELLS, LAST
	JB      loop

	// The last 32 bytes overlap those before them, whose starts are already counted.
	CHECK(LAST)
	MOVQ    CELLS, CX
	SUBQ    LAST, CX
	SHRQ    CX, AX
	POPCNTL AX, AX
	ADDQ    AX, STARTS

	MOVQ      STARTS, starts+16(FP)
	VPXOR     Y1, Y1, Y1
	VPCMPEQB  Y1, VALID, VALID
	VPTEST    VALID, VALID
	SETEQ     valid+24(FP)
	VZEROUPPER
	RET

// LOOK_UP sets the top bit of a byte of Z0 if that of Z1 is no cell, and counts the starts.
#define LOOK_UP \
	VPCMPEQB   Z8, Z1, K1; \
	KMOVQ      K1, AX;     \
	POPCNTQ    AX, AX;     \
	ADDQ       AX, STARTS; \
	VPORQ      Z1, Z0, Z0; \
	VPERMI2B   Z3, Z2, Z1; \
	VPORQ      Z1, Z0, Z0

// func surveyAVX512(cells string) (starts int, valid bool)
TEXT ·surveyAVX512(SB), NOSPLIT, $0-25
	MOVQ         cells_base+0(FP), CELLS
	MOVQ         cells_len+8(FP), CX
	VMOVDQU64    ·stray(SB), Z2
	VMOVDQU64    ·stray+64(SB), Z3
	MOVL         $'@', AX
	VPBROADCASTB AX, Z8
	VPXORQ       Z0, Z0, Z0
	XORL         STARTS, STARTS
	SUBQ         $64, CX
	JLE          last

loop:
	VMOVDQU64 (CELLS), Z1
	LOOK_UP
	ADDQ      $64, CELLS
	SUBQ      $64, CX
	JG        loop

	// Floor stands in for the bytes past the end.
last:
	ADDQ         $64, CX
	MOVQ         $-1, AX
	BZHIQ        CX, AX, AX
	KMOVQ        AX, K1
	MOVL         $'.', AX
	VPBROADCASTB AX, Z1
	VMOVDQU8     (CELLS), K1, Z1
	LOOK_UP
	MOVQ         STARTS, starts+16(FP)
	VPMOVB2M     Z0, K1
	KORTESTQ     K1, K1
	SETEQ        valid+24(FP)
	VZEROUPPER
	RET
