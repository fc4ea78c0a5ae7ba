//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "flood_amd64.h"

// The next three have a byte for each point.
#define SEEN   Y8 // the byte that holds the point, ORed over all steps
#define ROUNDS Y9 // how many pairs of steps ended without the point
#define BITS   Y10
#define ZERO   Y11
#define T0     Y12
#define T1     Y13
#define T2     Y14
#define WANTED R9

// The tables on the stack, by the eight elements of the two halves.
#define OPEN(element)   (element*32)(TABLES)
#define PICK(element)   (256+element*32)(TABLES) // shuffles each point's byte into its place
#define SEED(element)   (384+element*32)(TABLES) // of colour 1
#define BEFORE(element) SEED((4+element))        // colour 0 a round ago, once the seeds are sown
#define OFFSET          640(TABLES)

// PREPARE fills the tables of one element, given the places of the points in Y0, and the element's first byte
// number in Y4.
#define PREPARE(element) \
	VBROADCASTI128 (Board_open+element*16)(BOARD), T0; \
	VMOVDQA        T0, OPEN(element);                  \
	VPXOR          Y4, Y0, T0;                         \
	VPADDUSB       Y6, T0, T0;                         \
	VMOVDQA        T0, PICK(element);                  \
	VPADDB         Y5, Y4, Y4

// SOW finds the two sources in the next element, given their places in Y6, their bits in Y7, and the element's
// byte numbers in Y4.
#define SOW(into) \
	VPCMPEQB Y4, Y6, into;   \
	VPAND    Y7, into, into; \
	VPADDB   Y5, Y4, Y4

// ENTER keeps those cells of Y4-Y7 that are open, in Y0-Y3, and notes the points among them all.
#define ENTER(element) \
	VPAND   OPEN(element), Y4, Y0;     \
	VPAND   OPEN((element+1)), Y5, Y1; \
	VPAND   OPEN((element+2)), Y6, Y2; \
	VPAND   OPEN((element+3)), Y7, Y3; \
	VPSHUFB PICK(element), Y4, Y4;     \
	VPSHUFB PICK((element+1)), Y5, Y5; \
	VPSHUFB PICK((element+2)), Y6, Y6; \
	VPSHUFB PICK((element+3)), Y7, Y7; \
	OR3(Y4, Y5, SEEN);                 \
	OR3(Y6, Y7, SEEN)

// COUNT ends a round, and leaves in Y4 the points that are still missed.
#define COUNT \
	VPAND    BITS, SEEN, Y4; \
	VPCMPEQB ZERO, Y4, Y4;   \
	VPSUBB   Y4, ROUNDS, ROUNDS

// RECORD lowers a lane's row, given its rounds in X9, its offsets in X5 and its misses in X4.
#define RECORD(lane) \
	VPMOVZXBW X9, Y0;     \
	VPMOVZXBW X5, Y1;     \
	VPADDW    Y0, Y0, Y0; \
	VPADDW    Y1, Y0, Y0; \
	VPMOVSXBW X4, Y1;     \
	VPOR      Y1, Y0, Y0; \
	LOWER(lane, Y0)

#define FORTH SPREAD(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, VPOR, DOWN, UP); ENTER(4)
#define BACK  SPREAD(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, VPOR, UP, DOWN); ENTER(0); COUNT

#define OR3(a, b, into) VPTERNLOGQ $0xfe, a, b, into

// func floodPairAVX512(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodPairAVX512(SB), 0, $704-33
#include "flood_pair_amd64.h"

#undef OR3
#define OR3(a, b, into) VPOR a, into, into; VPOR b, into, into

// func floodPairAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodPairAVX2(SB), 0, $704-33
#include "flood_pair_amd64.h"

// The rest are for a maze: see Board.pillars. Its junctions have a half to themselves and fill only two elements of
// it, so a step from them or to them takes a third fewer instructions.

// FROM_EVEN is a step from junctions in the even rows, and FROM_ODD from those in the odd rows.
#define FROM_EVEN(SIDE, element) \
	SIDE(Y0, Y4);       \
	SIDE(Y2, Y6);       \
	VPSRLDQ $2, Y0, Y7; \
	VPOR    Y0, Y2, Y5; \
	VPOR    Y0, Y4, Y4; \
	VPOR    Y2, Y6, Y6; \
	VPOR    Y2, Y7, Y7; \
	ENTER(element)

#define FROM_ODD(SIDE, element) \
	SIDE(Y1, Y5);       \
	SIDE(Y3, Y7);       \
	VPSLLDQ $2, Y3, Y4; \
	VPOR    Y1, Y3, Y6; \
	VPOR    Y1, Y5, Y5; \
	VPOR    Y3, Y7, Y7; \
	VPOR    Y1, Y4, Y4; \
	ENTER(element)

// TO_JUNCTIONS is a step to the elements in a and b. The rows of both touch those of between. Those of b touch the
// rows of beyond, and those of a do so a lane further on.
#define TO_JUNCTIONS(a, b, between, beyond, FURTHER, SIDE, elementA, elementB) \
	FURTHER $2, beyond, T0;         \
	SIDE(a, Y4);                    \
	SIDE(b, Y5);                    \
	VPOR    a, between, T1;         \
	VPOR    b, between, T2;         \
	OR3(T0, T1, Y4);                \
	OR3(beyond, T2, Y5);            \
	VPAND   OPEN(elementA), Y4, a;  \
	VPAND   OPEN(elementB), Y5, b;  \
	VPSHUFB PICK(elementA), Y4, Y4; \
	VPSHUFB PICK(elementB), Y5, Y5; \
	OR3(Y4, Y5, SEEN)

#undef FORTH
#undef BACK
#define FORTH FROM_EVEN(DOWN, 4)
#define BACK  TO_JUNCTIONS(Y0, Y2, Y1, Y3, VPSLLDQ, UP, 0, 2); COUNT

// func floodOddOddAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodOddOddAVX2(SB), 0, $704-33
#include "flood_pair_amd64.h"

#undef FORTH
#undef BACK
#define FORTH FROM_ODD(UP, 4)
#define BACK  TO_JUNCTIONS(Y3, Y1, Y2, Y0, VPSRLDQ, DOWN, 3, 1); COUNT

// func floodEvenEvenAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodEvenEvenAVX2(SB), 0, $704-33
#include "flood_pair_amd64.h"

#undef FORTH
#undef BACK
#define FORTH TO_JUNCTIONS(Y0, Y2, Y1, Y3, VPSLLDQ, DOWN, 4, 6)
#define BACK  FROM_EVEN(UP, 0); COUNT

// func floodOddEvenAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodOddEvenAVX2(SB), 0, $704-33
#include "flood_pair_amd64.h"

#undef FORTH
#undef BACK
#define FORTH TO_JUNCTIONS(Y3, Y1, Y2, Y0, VPSRLDQ, UP, 7, 5)
#define BACK  FROM_ODD(DOWN, 0); COUNT

// func floodEvenOddAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodEvenOddAVX2(SB), 0, $704-33
#include "flood_pair_amd64.h"
