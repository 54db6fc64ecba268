package strike

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// fragmentDefs appends a number of boxes of equal mass that fill a body. Their centre of mass is
// the body's, and each has the velocity that its place in the body had, so momentum is conserved.
func fragmentDefs(dst []physics.BodyDef, shape physics.Shape, body *physics.BodyState, material physics.Material, count int) []physics.BodyDef {
	if count == 0 {
		return dst
	}
	low, high := physics.Bounds(shape)
	size := high.Sub(low).Scale(body.Scale)
	if _, isBox := shape.(physics.Box); !isBox {
		size = size.Scale(0.57) // 1/√3, which fits inside a ball
	}
	piece := physics.BodyDef{
		Rotation: body.Pose.Rotation, Spin: body.Spin, Mass: max(body.Mass/float64(count), physics.MinMass),
		Material: material, ExactMaterial: true, Layer: body.Layer, Ignores: body.Ignores,
	}
	return split(dst, &piece, body, geom.Vec3{}, size, count)
}

// split appends count fragments that fill a box, by cutting it across its longest side again and
// again. The box's middle is relative to the centre of mass.
func split(dst []physics.BodyDef, piece *physics.BodyDef, body *physics.BodyState, middle, size geom.Vec3, count int) []physics.BodyDef {
	const shrink = 0.96 // of a piece's size, so that it starts clear of its neighbours
	if count == 1 {
		piece.Shape = physics.Box{Size: size.Scale(shrink).Max(geom.V(1, 1, 1).Scale(physics.MinSize))}
		piece.Position = body.Centre.Add(body.Pose.Rotation.Rotate(middle))
		piece.Velocity = body.VelocityAt(piece.Position)
		return append(dst, *piece)
	}
	across := geom.V(0, 0, size.Z)
	if size.X >= max(size.Y, size.Z) {
		across = geom.V(size.X, 0, 0)
	} else if size.Y >= size.Z {
		across = geom.V(0, size.Y, 0)
	}
	few := count / 2
	share := float64(few) / float64(count)
	dst = split(dst, piece, body, middle.AddScaled(across, (share-1)/2), size.AddScaled(across, share-1), few)
	return split(dst, piece, body, middle.AddScaled(across, share/2), size.AddScaled(across, -share), count-few)
}
