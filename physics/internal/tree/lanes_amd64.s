#include "go_asm.h"
#include "textflag.h"

// These are the twins of the functions in lanes.go. AX holds the node.

// LOAD_ORIGIN puts the node's origin in Y0, and zero in Y15 and in the fourth lane of Y0.
#define LOAD_ORIGIN \
	VXORPD   Y15, Y15, Y15 \
	VBLENDPD $7, node_origin(AX), Y15, Y0

// RELATIVE measures a point from the origin, and fills a register with each of its coordinates.
#define RELATIVE(point, x, y, z) \
	VMOVUPD     point, Y1 \
	VSUBPD      Y0, Y1, Y1 \
	VCVTPD2PSY  Y1, X1 \
	VINSERTF128 $1, X1, Y1, Y1 \
	VPERMILPS   $0x00, Y1, x \
	VPERMILPS   $0x55, Y1, y \
	VPERMILPS   $0xaa, Y1, z

// DISTANCES replaces a coordinate with the distances along the ray to a row of planes.
#define DISTANCES(row, scale, coordinate) \
	MOVL         row, CX \
	SHLL         $5, CX \
	VMOVUPS      node_planes(AX)(CX*1), Y8 \
	VBROADCASTSS scale, Y9 \
	VSUBPS       coordinate, Y8, coordinate \
	VMULPS       Y9, coordinate, coordinate

#define LESS_OR_EQUAL    $0x12
#define GREATER_OR_EQUAL $0x1d

// func overlapLanes(n *node, box *corners) uint32
TEXT ·overlapLanes(SB), NOSPLIT, $0-20
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ n+0(FP), AX
	MOVQ box+8(FP), BX
	LOAD_ORIGIN
	RELATIVE(corners_high(BX), Y2, Y3, Y4)
	RELATIVE(corners_low(BX), Y5, Y6, Y7)

	VCMPPS GREATER_OR_EQUAL, node_planes+0(AX), Y2, Y2
	VCMPPS GREATER_OR_EQUAL, node_planes+32(AX), Y3, Y3
	VCMPPS GREATER_OR_EQUAL, node_planes+64(AX), Y4, Y4
	VCMPPS LESS_OR_EQUAL, node_planes+96(AX), Y5, Y5
	VCMPPS LESS_OR_EQUAL, node_planes+128(AX), Y6, Y6
	VCMPPS LESS_OR_EQUAL, node_planes+160(AX), Y7, Y7
	VANDPS Y3, Y2, Y2
	VANDPS Y5, Y4, Y4
	VANDPS Y7, Y6, Y6
	VANDPS Y4, Y2, Y2
	VANDPS Y6, Y2, Y2

	VMOVMSKPS Y2, AX
	MOVL      AX, ret+16(FP)
	VZEROUPPER
	RET

portable:
	JMP ·overlapLanesPortable(SB)

// func rayLanes(n *node, r *slabRay, reach float32, distances *[width]float32) uint32
TEXT ·rayLanes(SB), NOSPLIT, $0-36
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ n+0(FP), AX
	MOVQ r+8(FP), BX
	MOVQ distances+24(FP), DX
	LOAD_ORIGIN
	RELATIVE(slabRay_front(BX), Y2, Y3, Y4)
	RELATIVE(slabRay_back(BX), Y5, Y6, Y7)

	DISTANCES(slabRay_nearRow+0(BX), slabRay_enterScale+0(BX), Y2)
	DISTANCES(slabRay_nearRow+4(BX), slabRay_enterScale+4(BX), Y3)
	DISTANCES(slabRay_nearRow+8(BX), slabRay_enterScale+8(BX), Y4)
	DISTANCES(slabRay_farRow+0(BX), slabRay_exitScale+0(BX), Y5)
	DISTANCES(slabRay_farRow+4(BX), slabRay_exitScale+4(BX), Y6)
	DISTANCES(slabRay_farRow+8(BX), slabRay_exitScale+8(BX), Y7)

	// Of two zeros, VMAXPS gives the one that is written first here. So no distance is −0.
	VMAXPS       Y3, Y2, Y2
	VMAXPS       Y15, Y4, Y4
	VMAXPS       Y4, Y2, Y2
	VMOVUPS      Y2, (DX)
	VBROADCASTSS reach+16(FP), Y8
	VMINPS       Y6, Y5, Y5
	VMINPS       Y8, Y7, Y7
	VMINPS       Y7, Y5, Y5
	VCMPPS       LESS_OR_EQUAL, Y5, Y2, Y2

	VMOVMSKPS Y2, AX
	MOVL      AX, ret+32(FP)
	VZEROUPPER
	RET

portable:
	JMP ·rayLanesPortable(SB)

// GAP_SQUARED replaces high with the squares of the gaps along one axis, between the children and a box from low to high.
#define GAP_SQUARED(axis, low, high) \
	VMOVUPS node_planes+32*axis(AX), Y8 \
	VSUBPS  high, Y8, high \
	VSUBPS  node_planes+32*axis+96(AX), low, low \
	VMAXPS  low, high, high \
	VMAXPS  Y15, high, high \
	VMULPS  high, high, high

// func nearLanes(n *node, box *corners, reach float32, distances *[width]float32) uint32
TEXT ·nearLanes(SB), NOSPLIT, $0-36
	CMPB ·useAVX2(SB), $0
	JEQ  portable
	MOVQ n+0(FP), AX
	MOVQ box+8(FP), BX
	MOVQ distances+24(FP), DX
	LOAD_ORIGIN
	RELATIVE(corners_high(BX), Y2, Y3, Y4)
	RELATIVE(corners_low(BX), Y5, Y6, Y7)

	GAP_SQUARED(0, Y5, Y2)
	GAP_SQUARED(1, Y6, Y3)
	GAP_SQUARED(2, Y7, Y4)
	VADDPS       Y3, Y2, Y2
	VADDPS       Y4, Y2, Y2
	VSQRTPS      Y2, Y2
	VMOVUPS      Y2, (DX)
	VBROADCASTSS reach+16(FP), Y8
	VCMPPS       LESS_OR_EQUAL, Y8, Y2, Y2

	VMOVMSKPS Y2, AX
	MOVL      AX, ret+32(FP)
	VZEROUPPER
	RET

portable:
	JMP ·nearLanesPortable(SB)
