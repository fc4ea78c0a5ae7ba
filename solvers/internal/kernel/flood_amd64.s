//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA byteNumbers<>+0(SB)/8, $0x0706050403020100
DATA byteNumbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL byteNumbers<>(SB), RODATA|NOPTR, $16

DATA constants<>+0(SB)/4, $0x10101010
DATA constants<>+4(SB)/4, $0x70707070
DATA constants<>+8(SB)/4, $0x01010101
GLOBL constants<>(SB), RODATA|NOPTR, $12

// Each vector holds the first flood in its low 128 bits and the second in its high 128. Y0-Y3 are
// the half of colour 0, and Y4-Y7 that of colour 1. The next three have a byte for each point.
#define SEEN   Y8 // the byte that holds the point, ORed over all steps
#define ROUNDS Y9 // how many pairs of steps ended without the point
#define BITS   Y10
#define ZERO   Y11
#define T0     Y12
#define T1     Y13
#define T2     Y14

#define BOARD  DI
#define GRAPH  SI
#define TABLES R8
#define WANTED R9
#define LEFT   R10

// The tables on the stack, by the eight elements of the two halves.
#define OPEN(element)   (element*32)(TABLES)
#define PICK(element)   (256+element*32)(TABLES) // shuffles each point's byte into its place
#define SEED(element)   (512+element*32)(TABLES)
#define BEFORE(element) SEED(element) // colour 0 a round ago, once the seeds are sown
#define OFFSET          768(TABLES)

// PREPARE fills the tables of one element, given the places of the points in Y0 and of the two
// sources in Y1, the sources' bits in Y2, and the element's byte numbers in Y3 and the first in Y4.
#define PREPARE(element) \
	VBROADCASTI128 (Board_open+element*16)(BOARD), T0; \
	VMOVDQA        T0, OPEN(element);                  \
	VPXOR          Y4, Y0, T0;                         \
	VPADDUSB       Y6, T0, T0;                         \
	VMOVDQA        T0, PICK(element);                  \
	VPCMPEQB       Y3, Y1, T0;                         \
	VPAND          Y2, T0, T0;                         \
	VMOVDQA        T0, SEED(element);                  \
	VPADDB         Y5, Y3, Y3;                         \
	VPADDB         Y5, Y4, Y4

// The neighbours beside a cell have its own bit, and the one below or above that.
#define DOWN(cells, into) VPSRLW $1, cells, into
#define UP(cells, into)   VPADDW cells, cells, into

// ENTER notes the points among the cells, and keeps those that are open.
#define ENTER(cells, element, into) \
	VPSHUFB PICK(element), cells, into; \
	VPAND   OPEN(element), cells, cells

// STEP makes the half d, whose first element is base, from the half s.
#define STEP(s0, s1, s2, s3, d0, d1, d2, d3, base, EVEN_ROW, ODD_ROW) \
	VPSLLDQ $2, s3, T0;      \
	VPSRLDQ $2, s0, T1;      \
	VPOR    s0, s1, T2;      \
	EVEN_ROW(s0, d0);        \
	ODD_ROW(s1, d1);         \
	VPOR    T0, d0, d0;      \
	VPOR    s2, d1, d1;      \
	VPOR    T2, d0, d0;      \
	VPOR    T2, d1, d1;      \
	VPOR    s2, s3, T2;      \
	EVEN_ROW(s2, d2);        \
	ODD_ROW(s3, d3);         \
	VPOR    s1, d2, d2;      \
	VPOR    T1, d3, d3;      \
	VPOR    T2, d2, d2;      \
	VPOR    T2, d3, d3;      \
	ENTER(d0, (base+0), T0); \
	ENTER(d1, (base+1), T1); \
	VPOR    T1, T0, T0;      \
	ENTER(d2, (base+2), T1); \
	ENTER(d3, (base+3), T2); \
	VPOR    T2, T1, T1;      \
	VPOR    T1, T0, T0;      \
	VPOR    T0, SEEN, SEEN

// COUNT ends a round, and leaves in Y4 the points that are still missed.
#define COUNT \
	VPAND    BITS, SEEN, Y4; \
	VPCMPEQB ZERO, Y4, Y4;   \
	VPSUBB   Y4, ROUNDS, ROUNDS

// RECORD lowers the row of a source, given the low 128 bits of the rounds, offsets and misses. It
// leaves a word for each point in far, set if the row does not reach it.
#define RECORD(source, rounds, offsets, missed, far) \
	MOVQ      source, AX;              \
	SHLQ      $5, AX;                  \
	VPMOVZXBW rounds, far;             \
	VPMOVZXBW offsets, Y7;             \
	VPADDW    far, far, far;           \
	VPADDW    Y7, far, far;            \
	VPMOVSXBW missed, Y7;              \
	VPOR      Y7, far, far;            \
	VPMINUW   (GRAPH)(AX*1), far, far; \
	VMOVDQU   far, (GRAPH)(AX*1);      \
	VPCMPEQW  Y6, far, far

// func floodAVX2(b *Board, graph *Graph, first, second int, wanted uint32) (reached uint32, ok bool)
TEXT ·floodAVX2(SB), 0, $832-45
	MOVQ b+0(FP), BOARD
	MOVQ graph+8(FP), GRAPH
	MOVL wanted+32(FP), WANTED
	LEAQ 31(SP), TABLES
	ANDQ $-32, TABLES

	VBROADCASTI128 Board_byteOf(BOARD), Y0
	VBROADCASTI128 Board_bitOf(BOARD), BITS
	VMOVQ          first+16(FP), X1
	VMOVQ          second+24(FP), X2
	VINSERTI128    $1, X2, Y1, Y1
	VPXOR          ZERO, ZERO, ZERO
	VPSHUFB        ZERO, Y1, Y1
	VPSHUFB        Y1, BITS, Y2
	VPSHUFB        Y1, Y0, Y1
	VBROADCASTI128 byteNumbers<>(SB), Y3
	VPXOR          Y4, Y4, Y4
	VPBROADCASTD   constants<>+0(SB), Y5
	VPBROADCASTD   constants<>+4(SB), Y6
	PREPARE(0)
	PREPARE(1)
	PREPARE(2)
	PREPARE(3)
	PREPARE(4)
	PREPARE(5)
	PREPARE(6)
	PREPARE(7)

	// A source of colour 1 starts a step late, and a point of colour 1 is met a step early. So a
	// distance is twice the rounds, plus one for each of its ends that has colour 0.
	VPBROADCASTD constants<>+8(SB), Y5
	VPSRLW       $6, Y0, Y0
	VPSRLW       $6, Y1, Y1
	VPANDN       Y5, Y0, Y0
	VPANDN       Y5, Y1, Y1
	VPADDB       Y0, Y1, Y0
	VMOVDQA      Y0, OFFSET

	VPXOR   SEEN, SEEN, SEEN
	VPXOR   ROUNDS, ROUNDS, ROUNDS
	MOVL    $(const_maxRounds/2), LEFT
	VMOVDQA SEED(0), Y0
	VMOVDQA SEED(1), Y1
	VMOVDQA SEED(2), Y2
	VMOVDQA SEED(3), Y3
	STEP(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, 4, DOWN, UP)
	VPOR    SEED(4), Y4, Y4
	VPOR    SEED(5), Y5, Y5
	VPOR    SEED(6), Y6, Y6
	VPOR    SEED(7), Y7, Y7
	JMP     back

	// Whether to go on is asked every second round, which saves more than the extra rounds cost.
	PCALIGN $64

forth:
	STEP(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, 4, DOWN, UP)

back:
	STEP(Y4, Y5, Y6, Y7, Y0, Y1, Y2, Y3, 0, UP, DOWN)
	COUNT
	VMOVDQA Y0, BEFORE(0)
	VMOVDQA Y1, BEFORE(1)
	VMOVDQA Y2, BEFORE(2)
	VMOVDQA Y3, BEFORE(3)
	STEP(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, 4, DOWN, UP)
	STEP(Y4, Y5, Y6, Y7, Y0, Y1, Y2, Y3, 0, UP, DOWN)
	COUNT
	VPMOVMSKB Y4, AX
	ANDL      WANTED, AX

	VPXOR     BEFORE(0), Y0, T0
	VPXOR     BEFORE(1), Y1, T1
	VPOR      T1, T0, T0
	VPXOR     BEFORE(2), Y2, T1
	VPXOR     BEFORE(3), Y3, T2
	VPOR      T2, T1, T1
	VPOR      T1, T0, T0
	VPCMPEQB  ZERO, T0, T0
	VPMOVMSKB T0, BX
	NOTL      BX

	// Go on while a flood both misses a point (AX) and grows (BX).
	MOVL    AX, CX
	ANDL    $0xffff0000, CX
	TESTW   BX, BX
	CMOVLEQ CX, AX
	MOVWLZX AX, CX
	SHRL    $16, BX
	CMOVLEQ CX, AX
	TESTL   AX, AX
	JZ      done
	DECL    LEFT
	JNZ     forth

done:
	TESTL        AX, AX
	SETEQ        ok+44(FP)
	VMOVDQA      OFFSET, Y5
	VPCMPEQW     Y6, Y6, Y6
	RECORD(first+16(FP), X9, X5, X4, Y0)
	VEXTRACTI128 $1, ROUNDS, X9
	VEXTRACTI128 $1, Y5, X5
	VEXTRACTI128 $1, Y4, X4
	RECORD(second+24(FP), X9, X5, X4, Y1)
	VPACKSSWB    Y1, Y0, Y0
	VPERMQ       $0xd8, Y0, Y0
	VPMOVMSKB    Y0, AX
	NOTL         AX
	MOVL         AX, reached+40(FP)
	VZEROUPPER
	RET
