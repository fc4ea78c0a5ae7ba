//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "flood_amd64.h"

// This is floodAVX2 with four lanes, three-way logic, and its tables in registers: Z16-Z23 hold the
// open cells of each element, and Z24-Z31 shuffle each point's byte from it into its place.
#define SEEN   Z8
#define ROUNDS Z9
#define BITS   Z10
#define WANTED Z11 // BITS, for the wanted points alone
#define T0     Z12
#define T1     Z13
#define T2     Z14
#define ONES   Z15
#define MISSED K1

#define SEED(element)   (element*64)(TABLES)
#define BEFORE(element) SEED(element)
#define OFFSET          512(TABLES)

#define OR3(a, b, into)    VPTERNLOGQ $0xfe, a, b, into
#define OR_XOR(a, b, into) VPTERNLOGQ $0xf6, a, b, into

#define PREPARE(element, open, pick) \
	VBROADCASTI32X4 (Board_open+element*16)(BOARD), open; \
	VPXORQ          Z4, Z0, pick;                         \
	VPADDUSB        Z6, pick, pick;                       \
	VPCMPEQB        Z3, Z1, K2;                           \
	VMOVDQU8.Z      Z2, K2, T0;                           \
	VMOVDQA64       T0, SEED(element);                    \
	VPADDB          Z5, Z3, Z3;                           \
	VPADDB          Z5, Z4, Z4

// ENTER notes the points in two elements, and keeps the cells that are open.
#define ENTER(a, b, openA, openB, pickA, pickB) \
	VPSHUFB pickA, a, T0; \
	VPSHUFB pickB, b, T1; \
	VPANDQ  openA, a, a;  \
	VPANDQ  openB, b, b;  \
	OR3(T0, T1, SEEN)

#define FORTH \
	SPREAD(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, VPORQ, DOWN, UP); \
	ENTER(Z4, Z5, Z20, Z21, Z28, Z29);                       \
	ENTER(Z6, Z7, Z22, Z23, Z30, Z31)

#define BACK \
	SPREAD(Z4, Z5, Z6, Z7, Z0, Z1, Z2, Z3, VPORQ, UP, DOWN); \
	ENTER(Z0, Z1, Z16, Z17, Z24, Z25);                       \
	ENTER(Z2, Z3, Z18, Z19, Z26, Z27);                       \
	VPTESTNMB BITS, SEEN, MISSED;                     \
	VPSUBB    ONES, ROUNDS, MISSED, ROUNDS

// SEEKING leaves in K2 a bit for each 64 bits that have a wanted point which is still missed.
#define SEEKING \
	VPANDNQ  WANTED, SEEN, T0; \
	VPTESTMQ T0, T0, K2

// RECORD lowers two lanes' rows, given their rounds, the byte offset of their offsets, and their
// missed points at the bottom of MISSED.
#define RECORD(lane, rounds, offsets) \
	VPMOVZXBW     rounds, Z0;                       \
	VPMOVZXBW     (512+offsets)(TABLES), Z1; \
	VPADDW        Z0, Z0, Z0;                       \
	VPADDW        Z1, Z0, Z0;                       \
	VMOVDQU16     ONES, MISSED, Z0;          \
	VEXTRACTI64X4 $1, Z0, Y1;                       \
	LOWER(lane, Y0);                         \
	LOWER((lane+1), Y1)

// func floodFourAVX512(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodFourAVX512(SB), 0, $640-33
	MOVQ b+0(FP), BOARD
	MOVQ graph+8(FP), GRAPH
	MOVQ f+16(FP), FLOODS
	MOVQ first+24(FP), FIRST
	LEAQ 63(SP), TABLES
	ANDQ $-64, TABLES

	VBROADCASTI32X4 Board_byteOf(BOARD), Z0
	VBROADCASTI32X4 Board_bitOf(BOARD), BITS
	KMOVQ           WANTED_LIST(0), K2
	VMOVDQU8.Z      BITS, K2, WANTED
	MOVL            SOURCES(0), AX
	VPBROADCASTD    AX, Z1
	VPSHUFB         laneNumbers<>(SB), Z1, Z1
	VPSHUFB         Z1, BITS, Z2
	VPSHUFB         Z1, Z0, Z1
	VBROADCASTI32X4 byteNumbers<>(SB), Z3
	VPXORQ          Z4, Z4, Z4
	VPBROADCASTD    constants<>+0(SB), Z5
	VPBROADCASTD    constants<>+4(SB), Z6
	PREPARE(0, Z16, Z24)
	PREPARE(1, Z17, Z25)
	PREPARE(2, Z18, Z26)
	PREPARE(3, Z19, Z27)
	PREPARE(4, Z20, Z28)
	PREPARE(5, Z21, Z29)
	PREPARE(6, Z22, Z30)
	PREPARE(7, Z23, Z31)

	VPBROADCASTD constants<>+8(SB), Z5
	VPSRLW       $6, Z0, Z0
	VPSRLW       $6, Z1, Z1
	VPANDNQ      Z5, Z0, Z0
	VPANDNQ      Z5, Z1, Z1
	VPADDB       Z0, Z1, Z0
	VMOVDQA64    Z0, OFFSET

	VPXORQ    SEEN, SEEN, SEEN
	VPXORQ    ROUNDS, ROUNDS, ROUNDS
	VPSUBB    Z5, SEEN, ONES
	MOVL      $(const_maxRounds/4), LEFT
	VMOVDQA64 SEED(0), Z0
	VMOVDQA64 SEED(1), Z1
	VMOVDQA64 SEED(2), Z2
	VMOVDQA64 SEED(3), Z3
	FORTH
	VPORQ     SEED(4), Z4, Z4
	VPORQ     SEED(5), Z5, Z5
	VPORQ     SEED(6), Z6, Z6
	VPORQ     SEED(7), Z7, Z7
	JMP       back
	PCALIGN   $64

forth:
	FORTH

back:
	BACK
	FORTH
	BACK
	SEEKING
	KORTESTB  K2, K2
	JZ        done
	FORTH
	BACK
	VMOVDQA64 Z0, BEFORE(0)
	VMOVDQA64 Z1, BEFORE(1)
	VMOVDQA64 Z2, BEFORE(2)
	VMOVDQA64 Z3, BEFORE(3)
	FORTH
	BACK

	// Go on while a flood both seeks a point and grows.
	SEEKING
	VPXORQ   BEFORE(0), Z0, T0
	OR_XOR(BEFORE(1), Z1, T0)
	OR_XOR(BEFORE(2), Z2, T0)
	OR_XOR(BEFORE(3), Z3, T0)
	VPSHUFD  $0x4e, T0, T1
	VPORQ    T1, T0, T0
	VPTESTMQ T0, T0, K2, K2
	KORTESTB K2, K2
	JZ       done
	DECL     LEFT
	JNZ      forth

done:
	TESTL         LEFT, LEFT
	SETNE         ok+32(FP)
	KMOVQ         MISSED, AX
	ANDNQ         WANTED_LIST(0), AX, AX
	MOVQ          AX, FOUND_LIST
	RECORD(0, Y9, 0)
	VEXTRACTI64X4 $1, ROUNDS, Y9
	KSHIFTRQ      $32, MISSED, MISSED
	RECORD(2, Y9, 32)
	VZEROUPPER
	RET
