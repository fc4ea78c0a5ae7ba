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

#define FORTH \
	SPREAD(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, VPOR, DOWN, UP); \
	ENTER(4)

// BACK ends a round, and leaves in Y4 the points that are still missed.
#define BACK \
	SPREAD(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, VPOR, UP, DOWN); \
	ENTER(0);                                               \
	VPAND    BITS, SEEN, Y4;                                \
	VPCMPEQB ZERO, Y4, Y4;                                  \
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

#define OR3(a, b, into) VPOR a, into, into; VPOR b, into, into

// func floodPairAVX2(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodPairAVX2(SB), 0, $704-33
#include "flood_pair_amd64.h"

#undef OR3
#define OR3(a, b, into) VPTERNLOGQ $0xfe, a, b, into

// func floodPairAVX512(b *Board, graph *Graph, f *Floods, first uint) (ok bool)
TEXT ·floodPairAVX512(SB), 0, $704-33
#include "flood_pair_amd64.h"
