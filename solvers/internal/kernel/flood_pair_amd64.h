// The body of the floods from the first on, two at a time, which flood_pair_amd64.s assembles for each kind of step.

	MOVQ b+0(FP), BOARD
	MOVQ graph+8(FP), GRAPH
	MOVQ f+16(FP), FLOODS
	MOVQ first+24(FP), FIRST
	LEAQ 31(SP), TABLES
	ANDQ $-32, TABLES

	VBROADCASTI128 Board_byteOf(BOARD), Y0
	VBROADCASTI128 Board_bitOf(BOARD), BITS
	VPXOR          ZERO, ZERO, ZERO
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

next:
	MOVWLZX        WANTED_LIST(1), WANTED
	SHLL           $16, WANTED
	MOVW           WANTED_LIST(0), WANTED
	VBROADCASTI128 Board_byteOf(BOARD), T2
	VPBROADCASTB   SOURCES(0), Y6
	VPBROADCASTB   SOURCES(1), Y7
	VPBLENDD       $0xf0, Y7, Y6, Y6
	VPSHUFB        Y6, BITS, Y7
	VPSHUFB        Y6, T2, Y6
	VBROADCASTI128 byteNumbers<>(SB), Y4
	VPBROADCASTD   constants<>+0(SB), Y5
	SOW(Y0)
	SOW(Y1)
	SOW(Y2)
	SOW(Y3)
	SOW(T0)
	VMOVDQA        T0, SEED(4)
	SOW(T0)
	VMOVDQA        T0, SEED(5)
	SOW(T0)
	VMOVDQA        T0, SEED(6)
	SOW(T0)
	VMOVDQA        T0, SEED(7)

	// A source of colour 1 starts a step late, and a point of colour 1 is met a step early. So a
	// distance is twice the rounds, plus one for each of its ends that has colour 0.
	VPBROADCASTD constants<>+8(SB), Y5
	VPSRLW       $6, T2, T2
	VPSRLW       $6, Y6, Y6
	VPANDN       Y5, T2, T2
	VPANDN       Y5, Y6, Y6
	VPADDB       T2, Y6, Y6
	VMOVDQA      Y6, OFFSET

	VPXOR   SEEN, SEEN, SEEN
	VPXOR   ROUNDS, ROUNDS, ROUNDS
	MOVL    $(const_maxRounds/4), LEFT
	FORTH
	VPOR    SEED(4), Y0, Y0
	VPOR    SEED(5), Y1, Y1
	VPOR    SEED(6), Y2, Y2
	VPOR    SEED(7), Y3, Y3
	JMP     back

	// The points are looked at every second round and the growth every fourth, which saves more
	// than the extra rounds cost.
	PCALIGN $64

forth:
	FORTH

back:
	BACK
	FORTH
	BACK
	VPMOVMSKB Y4, AX
	TESTL     WANTED, AX
	JZ        done
	FORTH
	BACK
	VMOVDQA   Y0, BEFORE(0)
	VMOVDQA   Y1, BEFORE(1)
	VMOVDQA   Y2, BEFORE(2)
	VMOVDQA   Y3, BEFORE(3)
	FORTH
	BACK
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
	MOVL    AX, WANTED
	TESTL   AX, AX
	JZ      done
	DECL    LEFT
	JNZ     forth
	MOVB    $0, ok+32(FP)
	VZEROUPPER
	RET

done:
	VPMOVMSKB    Y4, AX
	ANDNL        WANTED_LIST(0), AX, AX
	MOVL         AX, FOUND_LIST
	VMOVDQA      OFFSET, Y5
	RECORD(0)
	VEXTRACTI128 $1, ROUNDS, X9
	VEXTRACTI128 $1, Y5, X5
	VEXTRACTI128 $1, Y4, X4
	RECORD(1)
	ADDQ         $2, FIRST
	CMPQ         FIRST, Floods_count(FLOODS)
	JB           next
	MOVB         $1, ok+32(FP)
	VZEROUPPER
	RET
