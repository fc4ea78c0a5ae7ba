//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA byteNumbers<>+0(SB)/8, $0x0706050403020100
DATA byteNumbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL byteNumbers<>(SB), RODATA|NOPTR, $16

// This is floodAVX2 with one lane. V0-V3 are the half of colour 0 and V4-V7 that of colour 1, V16-V23
// their open cells, and V24-V27 colour 0 a round ago. The next six have a byte for each point.
#define SEEN   V8.B16  // the byte that holds the point, ORed over all steps
#define ROUNDS V9.B16  // how many pairs of steps ended without the point
#define BITS   V10.B16
#define PICK0  V11.B16 // the place of that byte in the half of colour 0, or past its end
#define PICK1  V12.B16
#define MISSED V13.B16
#define ZERO   V14.B16
#define OFFSET V15.B16
#define T0     V28.B16
#define T1     V29.B16
#define T2     V30.B16
#define WANTED V31.B16

#define BOARD  R0
#define ROW    R1
#define SOURCE R2
#define LEFT   R3

// SEED gives an element of the source's cell, given the source's place less that of the element in
// T0, its bit in T1, the byte numbers in MISSED and sixteens in T2.
#define SEED(into) \
	VCMEQ MISSED, T0, into.B16;   \
	VAND  T1, into.B16, into.B16; \
	VSUB  T2, T0, T0

// The neighbours beside a cell have its own bit, and the one below or above that.
#define DOWN(cells, into) VUSHR $1, cells.H8, into.H8
#define UP(cells, into)   VSHL $1, cells.H8, into.H8

#define OR(from, into) VORR from, into.B16, into.B16

// STEP makes the half d from the half s, notes the points in it, and keeps the cells that are open.
#define STEP(s0, s1, s2, s3, d0, d1, d2, d3, o0, o1, o2, o3, pick, EVEN_ROW, ODD_ROW) \
	VEXT $14, s3.B16, ZERO, T0;                      \
	VEXT $2, ZERO, s0.B16, T1;                       \
	VORR s0.B16, s1.B16, T2;                         \
	EVEN_ROW(s0, d0);                                \
	ODD_ROW(s1, d1);                                 \
	OR(T0, d0);                                      \
	OR(s2.B16, d1);                                  \
	OR(T2, d0);                                      \
	OR(T2, d1);                                      \
	VORR s2.B16, s3.B16, T2;                         \
	EVEN_ROW(s2, d2);                                \
	ODD_ROW(s3, d3);                                 \
	OR(s1.B16, d2);                                  \
	OR(T1, d3);                                      \
	OR(T2, d2);                                      \
	OR(T2, d3);                                      \
	VTBL pick, [d0.B16, d1.B16, d2.B16, d3.B16], T0; \
	VORR T0, SEEN, SEEN;                             \
	VAND o0.B16, d0.B16, d0.B16;                     \
	VAND o1.B16, d1.B16, d1.B16;                     \
	VAND o2.B16, d2.B16, d2.B16;                     \
	VAND o3.B16, d3.B16, d3.B16

#define FORTH STEP(V0, V1, V2, V3, V4, V5, V6, V7, V20, V21, V22, V23, PICK1, DOWN, UP)

#define BACK \
	STEP(V4, V5, V6, V7, V0, V1, V2, V3, V16, V17, V18, V19, PICK0, UP, DOWN); \
	VAND  BITS, SEEN, MISSED;                                                  \
	VCMEQ ZERO, MISSED, MISSED;                                                \
	VSUB  MISSED, ROUNDS, ROUNDS

// END_IF_EMPTY ends the flood if T0 is zero.
#define END_IF_EMPTY \
	VMOV V28.D[0], R4; \
	VMOV V28.D[1], R5; \
	ORR  R4, R5;       \
	CBZ  R5, done

// func floodNEON(b *Board, graph *Graph, source uint8, wanted uint16) (found uint16, ok bool)
TEXT ·floodNEON(SB), NOSPLIT, $0-27
	MOVD  b+0(FP), BOARD
	MOVD  graph+8(FP), ROW
	MOVBU source+16(FP), SOURCE
	AND   $15, SOURCE
	ADD   SOURCE<<5, ROW

	// The open cells begin a board, and the points' places and bits follow them.
	VLD1.P 64(BOARD), [V16.B16, V17.B16, V18.B16, V19.B16]
	VLD1.P 64(BOARD), [V20.B16, V21.B16, V22.B16, V23.B16]
	VLD1.P 16(BOARD), [PICK0]
	VLD1   (BOARD), [BITS]
	VMOVI  $64, T0
	VEOR   T0, PICK0, PICK1
	VEOR   ZERO, ZERO, ZERO

	// WANTED has each wanted point's bit of its byte of the set.
	MOVHU wanted+18(FP), R4
	VDUP  R4, T0
	LSR   $8, R4
	VDUP  R4, T1
	VZIP1 V29.D2, V28.D2, V28.D2
	MOVD  $0x8040201008040201, R4
	VDUP  R4, V29.D2
	VAND  T0, T1, WANTED

	// A source of colour 1 starts a step late, and a point of colour 1 is met a step early. So a
	// distance is twice the rounds, plus one for each of its ends that has colour 0.
	VDUP  SOURCE, T2
	VTBL  T2, [PICK0], T0
	VTBL  T2, [BITS], T1
	VTBL  T2, [PICK1], OFFSET
	VUSHR $6, OFFSET, OFFSET
	VUSRA $6, PICK1, OFFSET

	MOVD  $byteNumbers<>(SB), R4
	VLD1  (R4), [MISSED]
	VMOVI $16, T2
	SEED(V0)
	SEED(V1)
	SEED(V2)
	SEED(V3)
	SEED(V24)
	SEED(V25)
	SEED(V26)
	SEED(V27)

	VMOV ZERO, SEEN
	VMOV ZERO, ROUNDS
	MOVD $(const_maxRounds/2), LEFT
	FORTH
	OR(V24.B16, V4)
	OR(V25.B16, V5)
	OR(V26.B16, V6)
	OR(V27.B16, V7)
	B    back

forth:
	FORTH

back:
	BACK
	VMOV V0.B16, V24.B16
	VMOV V1.B16, V25.B16
	VMOV V2.B16, V26.B16
	VMOV V3.B16, V27.B16
	FORTH
	BACK

	// Go on while the flood both misses a point and grows.
	VAND MISSED, WANTED, T0
	END_IF_EMPTY
	VEOR V0.B16, V24.B16, T0
	VEOR V1.B16, V25.B16, T1
	VORR T1, T0, T0
	VEOR V2.B16, V26.B16, T1
	VEOR V3.B16, V27.B16, T2
	VORR T2, T1, T1
	VORR T1, T0, T0
	END_IF_EMPTY
	SUBS $1, LEFT
	BNE  forth

done:
	CMP  $0, LEFT
	CSET NE, R4
	MOVB R4, ok+26(FP)

	// Three pairwise sums gather the bits of the wanted points that were missed.
	VAND  MISSED, WANTED, T0
	VADDP T0, T0, T0
	VADDP T0, T0, T0
	VADDP T0, T0, T0
	VMOV  V28.H[0], R4
	MOVHU wanted+18(FP), R5
	BIC   R4, R5
	MOVH  R5, found+24(FP)

	VUSHLL   $1, V9.B8, V0.H8
	VUSHLL2  $1, ROUNDS, V1.H8
	VUADDW   V15.B8, V0.H8, V0.H8
	VUADDW2  OFFSET, V1.H8, V1.H8
	VZIP1    MISSED, MISSED, T0
	VZIP2    MISSED, MISSED, T1
	OR(T0, V0)
	OR(T1, V1)
	VLD1     (ROW), [V2.H8, V3.H8]
	VUMIN    V2.H8, V0.H8, V0.H8
	VUMIN    V3.H8, V1.H8, V1.H8
	VST1     [V0.H8, V1.H8], (ROW)
	RET
