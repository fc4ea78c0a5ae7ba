//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// byColumnParity moves the even bytes of each 16 before the odd ones.
DATA byColumnParity<>+0(SB)/8, $0x0e0c0a0806040200
DATA byColumnParity<>+8(SB)/8, $0x0f0d0b0907050301
GLOBL byColumnParity<>(SB), RODATA|NOPTR, $16

#define BOARD  DI
#define CELLS  SI
#define ROW    CX
#define COLS   DX
#define INSIDE R8 // the bits of the columns that exist
#define FOUND  R9
#define LANE   R10
#define ORDER  Y1
#define WALLS  Y2

// SCAN_ROW loads the row that goes in one element of the halves, and moves on to the next.
#define SCAN_ROW(element, evenColour, oddColour) \
	VMOVDQU   (CELLS), Y0;                                     \
	VPSHUFB   ORDER, Y0, Y0;                                   \
	VPERMQ    $0xd8, Y0, Y0;                                   \
	VPCMPGTB  WALLS, Y0, Y3;                                   \
	VPMOVMSKB Y3, AX;                                          \
	ANDL      INSIDE, AX;                                      \
	MOVW      AX, (Board_open+evenColour*64+element*16)(LANE); \
	SHRL      $16, AX;                                         \
	MOVW      AX, (Board_open+oddColour*64+element*16)(LANE);  \
	VPADDB    Y0, Y0, Y0;                                      \
	VPMOVMSKB Y0, AX;                                          \
	ANDL      INSIDE, AX;                                      \
	MOVL      AX, Board_Pieces(BOARD)(ROW*4);                  \
	SETNE     BX;                                              \
	SHLXL     ROW, BX, AX;                                     \
	ORL       AX, FOUND;                                       \
	ADDQ      COLS, CELLS;                                     \
	INCQ      ROW;                                             \
	CMPQ      ROW, rows+8(FP);                                 \
	JGE       done

// func scanAVX2(b *Board, rows, cols int) uint32
TEXT ·scanAVX2(SB), NOSPLIT, $0-28
	MOVQ b+0(FP), BOARD
	MOVQ cols+16(FP), COLS
	LEAQ Board_Cells(BOARD), CELLS
	MOVQ BOARD, LANE

	MOVL  $0xffff, AX
	LEAQ  1(COLS), BX
	SHRL  $1, BX
	BZHIL BX, AX, INSIDE
	MOVL  COLS, BX
	SHRL  $1, BX
	BZHIL BX, AX, AX
	SHLL  $16, AX
	ORL   AX, INSIDE

	VBROADCASTI128 byColumnParity<>(SB), ORDER
	MOVL           $'#', AX
	VMOVD          AX, X2
	VPBROADCASTB   X2, WALLS
	XORL           ROW, ROW
	XORL           FOUND, FOUND
	XORL           BX, BX

loop:
	SCAN_ROW(0, 0, 1)
	SCAN_ROW(1, 1, 0)
	SCAN_ROW(2, 0, 1)
	SCAN_ROW(3, 1, 0)
	ADDQ $2, LANE
	JMP  loop

done:
	MOVL FOUND, ret+24(FP)
	VZEROUPPER
	RET
