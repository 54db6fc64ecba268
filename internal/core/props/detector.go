package props

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/core/grid"
	"github.com/heftsim/heft/physics"
)

func detectorWithDefaults(d interact.Detector) interact.Detector {
	length, radius, size := 2.5, 0.15, geom.V(0.3, 0.3, 0.3)
	switch d.Kind {
	case interact.Volume:
		radius = interact.Reach
	case interact.Cone:
		size = geom.V(0.5, 0.5, 1)
	case interact.CursorRay:
		length = interact.MaxLength
	}
	d.Length, d.Radius, d.Size = cmp.Or(d.Length, length), cmp.Or(d.Radius, radius), cmp.Or(d.Size, size)
	d.Angle, d.Ignore = cmp.Or(d.Angle, geom.Radians(15)), slices.Clone(d.Ignore)
	return d
}

// sighting is a prop that a detector saw. Of equal weights, the least rank wins.
type sighting struct {
	grid.Entry
	rank float64
}

// sight runs detectors. Its filters are made once, so that looking allocates nothing.
type sight struct {
	*System
	viewer  *player
	subject physics.BodyID

	targets, solids physics.Filter
	seen            []sighting
	cells           [][]grid.Entry
	touched         []physics.BodyID
}

func (v *sight) init(s *System) {
	v.System = s
	v.targets = physics.Filter{Sensors: true, Accept: func(body physics.BodyID) bool { return s.prop(body) != nil && v.notices(body) }}
	v.solids.Accept = func(body physics.BodyID) bool {
		owner, _ := s.Hands.Owner(body)
		return body != v.subject && owner != v.viewer.ID && v.notices(body)
	}
}

func (v *sight) notices(body physics.BodyID) bool {
	return body != v.viewer.figure && !v.carry.IsCarried(body) && !slices.Contains(v.viewer.settings.Detector.Ignore, body)
}

// detect fills seen, in no order that matters. Unless all are wanted, it may leave out some that cannot be the best.
func (v *sight) detect(p *player, all bool) {
	v.viewer, v.seen = p, v.seen[:0]
	d, eye := &p.settings.Detector, p.eye()
	var hit physics.Hit
	switch d.Kind {
	case interact.SphereSweep:
		hit, _ = v.World.CastSphere(eye.Position, d.Radius, eye.Forward(), d.Length, v.targets)
	case interact.LineTrace:
		hit, _ = v.World.CastRay(eye.Position, eye.Forward(), d.Length, v.targets)
	case interact.BoxTrace:
		if p.box == nil {
			p.box = physics.Box{Size: d.Size}
		}
		hit, _, _ = v.World.CastShape(physics.Probe{Shape: p.box, Pose: eye}, eye.Forward(), d.Length, v.targets) // the size has been checked
	case interact.CursorRay:
		from, way := p.ray()
		hit, _ = v.World.CastRay(from, way, d.Length, v.targets)
	case interact.Volume:
		v.overlap(p.Chest(), d.Radius)
	case interact.Cone:
		v.cone(eye, d, all)
	}
	if hit.Body != (physics.BodyID{}) && (d.Kind == interact.SphereSweep || d.Kind == interact.BoxTrace) {
		hit = v.orWhatLiesOn(hit, eye, d.Length)
	}
	if pr := v.prop(hit.Body); pr != nil {
		v.seen = append(v.seen, sighting{grid.Entry{Point: hit.Point, Weight: pr.weight, Body: hit.Body}, hit.Distance})
	}
}

// orWhatLiesOn prefers a loose prop that touches what a thick probe hit, if the eyes are
// right on it. The probe always meets a bench before a small thing on that.
func (v *sight) orWhatLiesOn(hit physics.Hit, eye geom.Pose, length float64) physics.Hit {
	const touching = 0.01 // m
	loose := v.targets
	loose.SkipStatic = true
	aimed, found := v.World.CastRay(eye.Position, eye.Forward(), length, loose)
	if !found || aimed.Body == hit.Body {
		return hit
	}
	first, _ := v.World.CastRay(eye.Position, eye.Forward(), length, v.targets)
	if gap, err := v.World.Gap(aimed.Body, hit.Body, 2*touching); err != nil || gap > touching || first.Body != aimed.Body {
		return hit
	}
	aimed.Distance = hit.Distance
	return aimed
}

func (v *sight) overlap(centre geom.Vec3, radius float64) {
	ball := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(centre), Scale: radius}
	v.touched, _ = v.World.Overlap(v.touched[:0], ball, v.targets) // too small a ball sees nothing
	for _, body := range v.touched {
		pr := v.prop(body)
		v.seen = append(v.seen, sighting{grid.Entry{Point: pr.point, Weight: pr.weight, Body: body}, pr.point.Dist(centre)})
	}
}

// cone ranks by 1 ÷ cos² of the angle from the eyes' line, which needs no root. Unless all
// are wanted, it narrows to each leader in turn for props that weigh no more.
func (v *sight) cone(eye geom.Pose, d *interact.Detector, all bool) {
	const slack = 1 - 1e-9 // lets a tie through, whatever the rounding
	axes, half := eye.Rotation.Mat(), d.Size.Scale(0.5)
	across, up, ahead := axes.Column(0), axes.Column(1), axes.Column(2).Neg()
	extent := across.Abs().Scale(half.X).AddScaled(up.Abs(), half.Y).AddScaled(ahead.Abs(), half.Z)
	cos := geom.Cos(d.Angle)
	cosSq, origin, seen := geom.Mul(cos, cos), eye.Position, v.seen

	v.cells = v.grid.Cells(v.cells[:0], origin.AddScaled(ahead, half.Z), extent)
	heaviest, narrowed := math.Inf(-1), cosSq
	for _, cell := range v.cells {
		for i := range cell {
			e := &cell[i]
			way := e.Point.Sub(origin)
			depth, lengthSq := way.Dot(ahead), way.LenSq()
			depthSq := geom.Mul(depth, depth)
			if depthSq < geom.Mul(narrowed, lengthSq) && e.Weight <= heaviest || depthSq < geom.Mul(cosSq, lengthSq) {
				continue
			}
			if depth <= 0 || depth > d.Size.Z || math.Abs(way.Dot(across)) > half.X || math.Abs(way.Dot(up)) > half.Y {
				continue
			}
			if seen = append(seen, sighting{*e, lengthSq / depthSq}); !all && e.Weight >= heaviest {
				heaviest, narrowed = e.Weight, geom.Mul(slack, depthSq/lengthSq)
			}
		}
	}
	v.seen = seen
}

// isVisible reports whether nothing hides a sighting. Whatever is solid stops a sweep,
// trace or ray; a volume and a cone see past loose things.
func (v *sight) isVisible(p *player, seen *sighting) bool {
	const margin = 0.002 // m: where a prop rests on a table, the table does not hide it
	d, from, blockers := &p.settings.Detector, p.eye().Position, v.solids
	if d.Kind == interact.CursorRay {
		from, _ = p.ray()
	}
	way := seen.Point.Sub(from)
	if d.SeeThrough || way.Len() <= margin {
		return true
	}
	v.subject, blockers.SkipDynamic = seen.Body, d.Kind == interact.Volume || d.Kind == interact.Cone
	_, hidden := v.World.CastRay(from, way, way.Len()-margin, blockers)
	if hidden && (d.Kind == interact.SphereSweep || d.Kind == interact.BoxTrace) {
		// A thick probe may graze a hidden corner of a prop that is in plain sight.
		blockers.Sensors, v.subject = false, physics.BodyID{}
		hit, _ := v.World.CastRay(from, p.eye().Forward(), d.Length, blockers)
		return hit.Body == seen.Body
	}
	return !hidden
}
