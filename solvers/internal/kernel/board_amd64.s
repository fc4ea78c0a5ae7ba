//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// byColumnParity moves the even bytes of each 16 before the odd ones.
DATA byColumnParity<>+0(SB)/8, $0x0e0c0a0806040200
DATA byColumnParity<>+8(SB)/8, $0x0f0d0b0907050301
GLOBL byColumnParity<>(SB), RODATA|NOPTR, $16

#define BOARD  DI
#define CELLS  SI
#define ROW    CX // times 32
#define COLS   DX
#define INSIDE R8 // the bits of the columns that exist
#define COUNT  R9
#define LANE   R10
#define END    R11
#define ORDER  Y1
#define WALLS  Y2

// LIST takes the lowest bit out of AX, and lists its place.
#define LIST(offset) \
	TZCNTL AX, R12;                                 \
	ADDL   ROW, R12;                                \
	MOVW   R12, (Board_places+offset)(BOARD)(BX*2); \
	BLSRL  AX, AX

// func listAVX2(b *Board, rows, cols int) (count int)
TEXT ·listAVX2(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), BOARD
	MOVQ rows+8(FP), END
	MOVQ cols+16(FP), COLS
	LEAQ Board_cells(BOARD), CELLS
	LEAQ ·laneOf(SB), LANE
	SHLL $5, END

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
	XORL           COUNT, COUNT

row:
	VMOVDQU   (CELLS), Y0
	VPSHUFB   ORDER, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VMOVDQU   Y0, Board_names(BOARD)(ROW*1)
	VPCMPGTB  WALLS, Y0, Y3
	VPMOVMSKB Y3, AX
	ANDL      INSIDE, AX
	MOVBLZX   (LANE), BX
	MOVW      AX, Board_open(BOARD)(BX*1)
	SHRL      $16, AX
	XORL      $64, BX
	MOVW      AX, Board_open(BOARD)(BX*1)
	VPADDB    Y0, Y0, Y0
	VPMOVMSKB Y0, AX
	ANDL      INSIDE, AX
	MOVL      COUNT, BX
	POPCNTL   AX, R12
	ADDL      R12, COUNT

	// Two pieces are listed whether or not they are there, since no branch predictor can know.
pieces:
	LIST(0)
	LIST(2)
	LEAL 2(BX), BX
	JNZ  pieces

	ADDQ COLS, CELLS
	ADDQ $2, LANE
	ADDL $32, ROW
	CMPL ROW, END
	JB   row
	MOVQ COUNT, count+24(FP)
	VZEROUPPER
	RET

#define LEFT    BX // the cells from CELLS on
#define ALL     R8
#define PLACES  Z1 // where each byte of a row pair is among the cells
#define NAMES   Z4
#define LOWS    Z5
#define IN_GRID K1

// LIST_PAIR loads two rows, keeps their open cells on the stack, and lists their pieces.
#define LIST_PAIR(offset) \
	MOVL          $64, AX;                         \
	CMPQ          LEFT, AX;                        \
	CMOVQLT       LEFT, AX;                        \
	BZHIQ         AX, ALL, AX;                     \
	KMOVQ         AX, K2;                          \
	VMOVDQU8.Z    (CELLS), K2, Z0;                 \
	VPERMB.Z      Z0, PLACES, IN_GRID, Z0;         \
	VPCMPGTB      Z2, Z0, K2;                      \
	KMOVQ         K2, offset(LANE);                \
	VPCMPGTB      Z3, Z0, K2;                      \
	VPXORQ        NAMES, Z0, Z0;                   \
	VPXORQ        Z6, NAMES, NAMES;                \
	VPCOMPRESSB.Z Z0, K2, Z0;                      \
	VMOVDQU       Y0, Board_names(BOARD)(COUNT*1); \
	VPCOMPRESSB.Z LOWS, K2, Z0;                    \
	VMOVDQU       Y0, Board_lows(BOARD)(COUNT*1);  \
	KMOVQ         K2, AX;                          \
	POPCNTQ       AX, AX;                          \
	ADDQ          AX, COUNT;                       \
	ADDQ          COLS, CELLS;                     \
	SUBQ          COLS, LEFT;                      \
	JLE           done

#define BROADCAST(value, into) MOVL $(value), AX; VPBROADCASTB AX, into

// func listAVX512(b *Board, cells string, cols int, t *rowPair) (count int)
TEXT ·listAVX512(SB), NOSPLIT, $128-48
	MOVQ b+0(FP), BOARD
	MOVQ cells_base+8(FP), CELLS
	MOVQ cells_len+16(FP), LEFT
	MOVQ cols+24(FP), COLS
	MOVQ t+32(FP), R11
	MOVQ SP, LANE
	MOVQ $-1, ALL
	XORL COUNT, COUNT

	VPBROADCASTB COLS, Z0
	VMOVDQU64    rowPair_columns(R11), PLACES
	VPCMPGTB     PLACES, Z0, IN_GRID
	KMOVQ        ALL, K2
	KSHIFTLQ     $32, K2, K2
	VPADDB       Z0, PLACES, K2, PLACES
	ADDQ         COLS, COLS
	VMOVDQU64    rowPair_names(R11), NAMES
	VMOVDQU64    rowPair_lows(R11), LOWS
	BROADCAST('#', Z2)
	BROADCAST('@'-1, Z3)
	BROADCAST(0x40, Z6) // the spots of the next pair have bit 8 flipped,
	BROADCAST(16, Z7)   // and those of the one after are a lane on
	VPXORQ       Z0, Z0, Z0
	VMOVDQU64    Z0, (SP)
	VMOVDQU64    Z0, 64(SP)

loop:
	LIST_PAIR(0)
	LIST_PAIR(8)
	VPADDB Z7, LOWS, LOWS
	ADDQ   $16, LANE
	JMP    loop

done:
	MOVQ      COUNT, count+40(FP)
	VMOVDQU64 (SP), Z0
	VMOVDQU64 rowPair_lanes(R11), Z1
	VMOVDQU64 (rowPair_lanes+64)(R11), Z2
	VPERMI2W  64(SP), Z0, Z1
	VPERMI2W  64(SP), Z0, Z2
	VMOVDQU64 Z1, Board_open(BOARD)
	VMOVDQU64 Z2, (Board_open+64)(BOARD)
	VZEROUPPER
	RET
