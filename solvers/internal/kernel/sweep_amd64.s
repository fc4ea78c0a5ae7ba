//go:build !purego

#include "textflag.h"

#define DST   DI
#define MASK  SI
#define ABOVE AX
#define LEFT  BX
#define BELOW DX
#define END   CX
#define AT    R8

// SWEEP4 computes the four words at a byte offset from AT.
#define SWEEP4(offset, words) \
	VMOVDQU offset(ABOVE)(AT*8), words;           \
	VPOR    offset(LEFT)(AT*8), words, words;     \
	VPOR    (offset+8)(LEFT)(AT*8), words, words; \
	VPOR    offset(BELOW)(AT*8), words, words;    \
	VPAND   offset(MASK)(AT*8), words, words;     \
	VMOVDQU words, offset(DST)(AT*8)

// func sweepAVX2(dst, mask, src *uint64, gap, n int)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-40
	MOVQ dst+0(FP), DST
	MOVQ mask+8(FP), MASK
	MOVQ src+16(FP), ABOVE
	MOVQ gap+24(FP), AT
	MOVQ n+32(FP), END
	LEAQ (ABOVE)(AT*8), LEFT
	LEAQ 8(LEFT)(AT*8), BELOW
	XORQ AT, AT

	PCALIGN $64

loop:
	SWEEP4(0, Y0)
	SWEEP4(32, Y1)
	ADDQ $8, AT
	CMPQ AT, END
	JB   loop
	VZEROUPPER
	RET
