//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Row is 1<<5 bytes, a Graph 1<<9 and a row of Tours 1<<4.

// NEXT_BIT takes the lowest bit out of a set, and gives its number times 32.
#define NEXT_BIT(set, offset) \
	TZCNTL set, offset; \
	BLSRL  set, set;    \
	SHLL   $5, offset

#define GRAPH  SI
#define LOCKS  R8
#define COLUMN R9
#define USEFUL R10
#define ROWS   R11
#define ONWARD Y0
#define GAINS  Y1

// GAIN notes by how much the way through a lock shortens the distances of a row.
#define GAIN(row) \
	VPBROADCASTW ((row)*32)(COLUMN), Y2; \
	VMOVDQU      ((row)*32)(GRAPH), Y3;  \
	VPADDUSW     ONWARD, Y2, Y2;         \
	VPSUBUSW     Y2, Y3, Y3;             \
	VPOR         Y3, GAINS, GAINS

#define GAIN7(row) GAIN(row); GAIN(row+1); GAIN(row+2); GAIN(row+3); GAIN(row+4); GAIN(row+5); GAIN(row+6)

// shortcutsAVX2 leaves out the start's row, as its column tells the same.
//
// func shortcutsAVX2(graph *Graph, points uint) uint
TEXT ·shortcutsAVX2(SB), NOSPLIT, $0-24
	MOVQ graph+0(FP), GRAPH
	MOVQ points+8(FP), LOCKS
	XORL USEFUL, USEFUL
	ANDL $0xff00, LOCKS
	JZ   done

lock:
	TZCNTL  LOCKS, CX
	LEAQ    (GRAPH)(CX*2), COLUMN
	NEXT_BIT(LOCKS, AX)
	VMOVDQU (GRAPH)(AX*1), ONWARD
	VPXOR   GAINS, GAINS, GAINS
	GAIN7(0)
	GAIN7(const_FirstLock)

	XORL   AX, AX
	VPTEST GAINS, GAINS
	SETNE  AX
	SHLL   CX, AX
	ORL    AX, USEFUL
	TESTL  LOCKS, LOCKS
	JNZ    lock

done:
	SHRL $const_FirstLock, USEFUL
	MOVQ USEFUL, ret+16(FP)
	VZEROUPPER
	RET

// func openAVX2(l *Legs, keys, useful uint)
TEXT ·openAVX2(SB), NOSPLIT, $0-24
#define LEGS   DI
#define OPENED R8
#define INTO   R12
	MOVQ  l+0(FP), LEGS
	MOVQ  useful+16(FP), USEFUL
	BLSIL USEFUL, OPENED

set:
	MOVL    OPENED, INTO
	SHLL    $9, INTO
	ADDQ    LEGS, INTO
	BLSRL   OPENED, GRAPH
	SHLL    $9, GRAPH
	ADDQ    LEGS, GRAPH
	TZCNTL  OPENED, CX
	BZHIL   CX, USEFUL, ROWS
	SHLL    $const_FirstLock, ROWS
	ORQ     keys+8(FP), ROWS
	ADDL    $const_FirstLock, CX
	LEAQ    (GRAPH)(CX*2), COLUMN
	SHLL    $5, CX
	VMOVDQU (GRAPH)(CX*1), ONWARD

row:
	NEXT_BIT(ROWS, AX)
	VPBROADCASTW (COLUMN)(AX*1), Y2
	VPADDUSW     ONWARD, Y2, Y2
	VPMINUW      (GRAPH)(AX*1), Y2, Y2
	VMOVDQU      Y2, (INTO)(AX*1)
	TESTL        ROWS, ROWS
	JNZ          row

	SUBL USEFUL, OPENED
	ANDL USEFUL, OPENED
	JNZ  set
	VZEROUPPER
	RET

#define TOURS R9
#define HELD  DX
#define REST  R11
#define LEGS1 R8  // the graphs of the three sets after HELD
#define LEGS2 R12
#define LEGS3 R13
#define BLOCK BX  // the row of tours for HELD

// RELAX lowers best to the walks that have the length at one address, and then the legs at another.
#define RELAX(length, legs, best) \
	VPBROADCASTW length, X4;   \
	VPADDUSW     legs, X4, X4; \
	VPMINUW      X4, best, best

// GRAPH_OF finds the graph of a set after HELD.
#define GRAPH_OF(set, into) \
	LEAL set(HELD), into; \
	ANDL USEFUL, into;    \
	SHLL $9, into;        \
	ADDQ LEGS, into

// extendAVX2 takes at once the four sets that differ in keys 0 and 1, in X0-X3. They share the
// loop over their other keys, and then go on from each other.
//
// func extendAVX2(t *Tours, l *Legs, all, useful uint)
TEXT ·extendAVX2(SB), NOSPLIT, $0-32
	MOVQ    t+0(FP), TOURS
	MOVQ    l+8(FP), LEGS
	MOVQ    useful+24(FP), USEFUL
	MOVQ    TOURS, BLOCK
	XORL    HELD, HELD
	VMOVDQU (TOURS), X0

block:
	GRAPH_OF(0, GRAPH)
	GRAPH_OF(1, LEGS1)
	GRAPH_OF(2, LEGS2)
	GRAPH_OF(3, LEGS3)
	VPCMPEQW X1, X1, X1
	VPCMPEQW X2, X2, X2
	VPCMPEQW X3, X3, X3
	MOVL     HELD, REST
	TESTL    REST, REST
	JZ       within

last:
	TZCNTL REST, CX
	BLSIL  REST, AX
	XORL   HELD, AX
	LEAL   (CX)(AX*8), AX
	SHLL   $5, CX
	RELAX(0(TOURS)(AX*2), (GRAPH)(CX*1), X0)
	RELAX(16(TOURS)(AX*2), (LEGS1)(CX*1), X1)
	RELAX(32(TOURS)(AX*2), (LEGS2)(CX*1), X2)
	RELAX(48(TOURS)(AX*2), (LEGS3)(CX*1), X3)
	BLSRL  REST, REST
	JNZ    last

	// The lengths come from registers, since a store and a load would take three times as long.
within:
	RELAX(X0, (LEGS1), X1)
	VPSRLD  $16, X0, X5
	RELAX(X5, 32(LEGS2), X2)
	VPSRLD  $16, X1, X5
	RELAX(X5, 32(LEGS3), X3)
	RELAX(X2, (LEGS3), X3)
	VMOVDQU X0, (BLOCK)
	VMOVDQU X1, 16(BLOCK)
	VMOVDQU X2, 32(BLOCK)
	VMOVDQU X3, 48(BLOCK)

	VPCMPEQW X0, X0, X0
	ADDQ     $64, BLOCK
	ADDL     $4, HELD
	CMPQ     HELD, all+16(FP)
	JB       block
	RET
