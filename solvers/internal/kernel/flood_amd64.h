// What the floods for AVX2 and AVX-512 share. A vector has 128 bits for each flood. Vectors 0-3
// are the half of colour 0, and 4-7 that of colour 1.

#define BOARD  DI
#define GRAPH  SI
#define TABLES R8
#define LEFT   R10
#define FLOODS R11
#define FIRST  R12 // the number of the search in the first lane

#define SOURCES(lane)     (Floods_Sources+lane)(FLOODS)(FIRST*1)
#define WANTED_LIST(lane) (Floods_wanted+2*lane)(FLOODS)(FIRST*2)
#define FOUND_LIST        Floods_Found(FLOODS)(FIRST*2)

// The neighbours beside a cell have its own bit, and the one below or above that.
#define DOWN(cells, into) VPSRLW $1, cells, into
#define UP(cells, into)   VPADDW cells, cells, into

// SPREAD makes the half d from the neighbours of the half s. The shifts come first, as the most waits for them.
#define SPREAD(s0, s1, s2, s3, d0, d1, d2, d3, OR, EVEN_ROW, ODD_ROW) \
	VPSLLDQ $2, s3, T0; \
	VPSRLDQ $2, s0, T1; \
	EVEN_ROW(s0, d0);   \
	ODD_ROW(s1, d1);    \
	EVEN_ROW(s2, d2);   \
	ODD_ROW(s3, d3);    \
	OR      s0, s1, T2; \
	OR      s2, s3, s3; \
	OR3(T0, T2, d0);    \
	OR3(s2, T2, d1);    \
	OR3(s1, s3, d2);    \
	OR3(T1, s3, d3)

// LOWER lowers the row of one lane's source to the distances in a 256-bit vector.
#define LOWER(lane, distances) \
	MOVBLZX SOURCES(lane), AX;                   \
	SHLL    $5, AX;                              \
	VPMINUW (GRAPH)(AX*1), distances, distances; \
	VMOVDQU distances, (GRAPH)(AX*1)

DATA byteNumbers<>+0(SB)/8, $0x0706050403020100
DATA byteNumbers<>+8(SB)/8, $0x0f0e0d0c0b0a0908
GLOBL byteNumbers<>(SB), RODATA|NOPTR, $16

// laneNumbers has the number of its lane in each byte.
DATA laneNumbers<>+16(SB)/8, $0x0101010101010101
DATA laneNumbers<>+24(SB)/8, $0x0101010101010101
DATA laneNumbers<>+32(SB)/8, $0x0202020202020202
DATA laneNumbers<>+40(SB)/8, $0x0202020202020202
DATA laneNumbers<>+48(SB)/8, $0x0303030303030303
DATA laneNumbers<>+56(SB)/8, $0x0303030303030303
GLOBL laneNumbers<>(SB), RODATA|NOPTR, $64

DATA constants<>+0(SB)/4, $0x10101010
DATA constants<>+4(SB)/4, $0x70707070
DATA constants<>+8(SB)/4, $0x01010101
GLOBL constants<>(SB), RODATA|NOPTR, $12
