//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Row is 1<<5 bytes, a Graph 1<<9 and a row of Tours 1<<4.

// NEXT_BIT takes the lowest bit out of a set, and gives its number times 32.
#define NEXT_BIT(set, offset) \
	TZCNTL set, offset; \
	BLSRL  set, set;    \
	SHLL   $5, offset

// func shortcutsAVX2(graph *Graph, points uint) uint
TEXT ·shortcutsAVX2(SB), NOSPLIT, $0-24
#define GRAPH  SI
#define POINTS DX
#define LOCKS  R8
#define COLUMN R9
#define USEFUL R10
#define ROWS   R11
#define ONWARD Y0
#define GAINS  Y1
	MOVQ graph+0(FP), GRAPH
	MOVQ points+8(FP), POINTS
	XORL USEFUL, USEFUL
	MOVL POINTS, LOCKS
	ANDL $0xff00, LOCKS
	JZ   done

lock:
	TZCNTL  LOCKS, CX
	LEAQ    (GRAPH)(CX*2), COLUMN
	NEXT_BIT(LOCKS, AX)
	VMOVDQU (GRAPH)(AX*1), ONWARD
	VPXOR   GAINS, GAINS, GAINS
	MOVL    POINTS, ROWS

row:
	NEXT_BIT(ROWS, AX)
	VPBROADCASTW (COLUMN)(AX*1), Y2
	VMOVDQU      (GRAPH)(AX*1), Y3
	VPADDUSW     ONWARD, Y2, Y2
	VPSUBUSW     Y2, Y3, Y3
	VPOR         Y3, GAINS, GAINS
	TESTL        ROWS, ROWS
	JNZ          row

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

// func extendAVX2(t *Tours, l *Legs, all, useful uint)
TEXT ·extendAVX2(SB), NOSPLIT, $0-32
#define TOURS R9
#define HELD  DX
#define REST  R11
#define BEST  X0
	MOVQ t+0(FP), TOURS
	MOVQ l+8(FP), LEGS
	MOVQ useful+24(FP), USEFUL
	MOVL $1, HELD

set:
	MOVL     HELD, GRAPH
	ANDL     USEFUL, GRAPH
	SHLL     $9, GRAPH
	ADDQ     LEGS, GRAPH
	MOVL     HELD, REST
	VPCMPEQW BEST, BEST, BEST

last:
	TZCNTL       REST, CX
	BLSIL        REST, AX
	XORL         HELD, AX
	LEAL         (CX)(AX*8), AX
	SHLL         $5, CX
	VPBROADCASTW (TOURS)(AX*2), X1
	VPADDUSW     (GRAPH)(CX*1), X1, X1
	VPMINUW      X1, BEST, BEST
	BLSRL        REST, REST
	JNZ          last

	LEAL    (HELD)(HELD*1), AX
	VMOVDQU BEST, (TOURS)(AX*8)
	INCL    HELD
	CMPQ    HELD, all+16(FP)
	JLS     set
	RET
