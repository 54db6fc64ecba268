#include "go_asm.h"
#include "textflag.h"

#define AT      AX
#define END     BX
#define SIZE    CX
#define INDEX   DX
#define TABLE   SI
#define INDICES DI

// Fetches each cache line from AT for SIZE bytes.
#define FETCH(line) \
	LEAQ       (AT)(SIZE*1), END; \
	ANDQ       $-64, AT;          \
line:                             \
	PREFETCHT0 (AT);              \
	ADDQ       $64, AT;           \
	CMPQ       AT, END;           \
	JB         line

// func fetch(p unsafe.Pointer, size uintptr)
TEXT ·fetch(SB), NOSPLIT, $0-16
	MOVQ p+0(FP), AT
	MOVQ size+8(FP), SIZE
	FETCH(line)
	RET

// func fetchRows(table unsafe.Pointer, size uintptr, indices *[Batch]int32)
TEXT ·fetchRows(SB), NOSPLIT, $0-24
	MOVQ table+0(FP), TABLE
	MOVQ size+8(FP), SIZE
	MOVQ indices+16(FP), INDICES
	XORL INDEX, INDEX

row:
	MOVL  (INDICES)(INDEX*4), AT
	IMULQ SIZE, AT
	ADDQ  TABLE, AT
	FETCH(line)
	INCL  INDEX
	CMPL  INDEX, $const_Batch
	JB    row
	RET

// func fetchColumn(first unsafe.Pointer, size uintptr, indices *[Batch]int32)
TEXT ·fetchColumn(SB), NOSPLIT, $0-24
	MOVQ first+0(FP), TABLE
	MOVQ size+8(FP), SIZE
	MOVQ indices+16(FP), INDICES
	XORL INDEX, INDEX

row:
	MOVL       (INDICES)(INDEX*4), AT
	IMULQ      SIZE, AT
	PREFETCHT0 (TABLE)(AT*1)
	INCL       INDEX
	CMPL       INDEX, $const_Batch
	JB         row
	RET
