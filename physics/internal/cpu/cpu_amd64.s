#include "textflag.h"

#define OSXSAVE_AND_AVX $0x18000000 // in ECX of leaf 1
#define XMM_AND_YMM     $6          // in XCR0
#define AVX2_BIT        $5          // in EBX of leaf 7

// func hasAVX2() bool
TEXT ·hasAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)

	XORL AX, AX
	CPUID
	CMPL AX, $7
	JB   done

	MOVL $1, AX
	CPUID
	ANDL OSXSAVE_AND_AVX, CX
	CMPL CX, OSXSAVE_AND_AVX
	JNE  done

	XORL CX, CX
	XGETBV
	ANDL XMM_AND_YMM, AX
	CMPL AX, XMM_AND_YMM
	JNE  done

	MOVL  $7, AX
	XORL  CX, CX
	CPUID
	BTL   AVX2_BIT, BX
	SETCS ret+0(FP)

done:
	RET
