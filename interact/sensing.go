package interact

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func detectorWithDefaults(d Detector) Detector {
	length, radius, size := 2.5, 0.15, geom.V(0.3, 0.3, 0.3)
	switch d.Kind {
	case Volume:
		radius = Reach
	case Cone:
		size = geom.V(0.5, 0.5, 1)
	case CursorRay:
		length = MaxLength
	}
	d.Length, d.Radius, d.Size = cmp.Or(d.Length, length), cmp.Or(d.Radius, radius), cmp.Or(d.Size, size)
	d.Angle, d.Ignore = cmp.Or(d.Angle, geom.Radians(15)), slices.Clone(d.Ignore)
	return d
}

// detection is a prop that a detector saw. Of equal weights, the least rank wins.
type detection struct {
	gridEntry
	rank float64
}

// sensing runs detectors. Its filters are made once, so that looking allocates nothing.
type sensing struct {
	*System
	viewer *player
	except physics.BodyID

	targets, solids physics.Filter
	detections      []detection
	cells           [][]gridEntry
	touched         []physics.BodyID
}

func (v *sensing) init(s *System) {
	v.System = s
	v.targets = physics.Filter{Sensors: true, Accept: func(body physics.BodyID) bool { return s.prop(body) != nil && v.notices(body) }}
	v.solids.Accept = func(body physics.BodyID) bool {
		owner, _ := s.Hands.Owner(body)
		return body != v.except && owner != v.viewer.ID && v.notices(body)
	}
}

func (v *sensing) notices(body physics.BodyID) bool {
	return body != v.viewer.downedBody && !v.carry.IsCarried(body) && !slices.Contains(v.viewer.settings.Detector.Ignore, body)
}

// detect fills seen, in no order that matters. Unless all are wanted, it may leave out some that cannot be the best.
func (v *sensing) detect(p *player, all bool) {
	v.viewer, v.detections = p, v.detections[:0]
	d, eye := &p.settings.Detector, p.eye()
	var hit physics.Hit
	switch d.Kind {
	case SphereSweep:
		hit, _ = v.World.CastSphere(eye.Position, d.Radius, eye.Forward(), d.Length, v.targets)
	case LineTrace:
		hit, _ = v.World.CastRay(eye.Position, eye.Forward(), d.Length, v.targets)
	case BoxTrace:
		if p.box == nil {
			p.box = physics.Box{Size: d.Size}
		}
		hit, _, _ = v.World.CastShape(physics.Probe{Shape: p.box, Pose: eye}, eye.Forward(), d.Length, v.targets) // the size has been checked
	case CursorRay:
		from, direction := p.ray()
		hit, _ = v.World.CastRay(from, direction, d.Length, v.targets)
	case Volume:
		v.overlap(p.Chest(), d.Radius)
	case Cone:
		v.cone(eye, d, all)
	}
	if hit.Body != (physics.BodyID{}) && (d.Kind == SphereSweep || d.Kind == BoxTrace) {
		hit = v.preferLooseProp(hit, eye, d.Length)
	}
	if pr := v.prop(hit.Body); pr != nil {
		v.detections = append(v.detections, detection{gridEntry{Point: hit.Point, Weight: pr.weight, Body: hit.Body}, hit.Distance})
	}
}

// preferLooseProp prefers a loose prop that touches what a thick probe hit, if the eyes are
// right on it. The probe always meets a bench before a small thing on that.
func (v *sensing) preferLooseProp(hit physics.Hit, eye geom.Pose, length float64) physics.Hit {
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

func (v *sensing) overlap(centre geom.Vec3, radius float64) {
	ball := physics.Probe{Shape: physics.Sphere{Radius: 1}, Pose: geom.At(centre), Scale: radius}
	v.touched, _ = v.World.Overlap(v.touched[:0], ball, v.targets) // too small a ball sees nothing
	for _, body := range v.touched {
		pr := v.prop(body)
		v.detections = append(v.detections, detection{gridEntry{Point: pr.point, Weight: pr.weight, Body: body}, pr.point.Dist(centre)})
	}
}

// cone ranks by 1 ÷ cos² of the angle from the eyes' line, which needs no root. Unless all
// are wanted, it narrows to each leader in turn for props that weigh no more.
func (v *sensing) cone(eye geom.Pose, d *Detector, all bool) {
	const slack = 1 - 1e-9 // lets a tie through, whatever the rounding
	axes, half := eye.Rotation.Mat(), d.Size.Scale(0.5)
	across, up, ahead := axes.Column(0), axes.Column(1), axes.Column(2).Neg()
	extent := across.Abs().Scale(half.X).AddScaled(up.Abs(), half.Y).AddScaled(ahead.Abs(), half.Z)
	cos := geom.Cos(d.Angle)
	cosSq, origin, seen := geom.Mul(cos, cos), eye.Position, v.detections

	v.cells = v.grid.cellsInBox(v.cells[:0], origin.AddScaled(ahead, half.Z), extent)
	heaviest, narrowed := math.Inf(-1), cosSq
	for _, cell := range v.cells {
		for i := range cell {
			e := &cell[i]
			offset := e.Point.Sub(origin)
			depth, lengthSq := offset.Dot(ahead), offset.LenSq()
			depthSq := geom.Mul(depth, depth)
			if depthSq < geom.Mul(narrowed, lengthSq) && e.Weight <= heaviest || depthSq < geom.Mul(cosSq, lengthSq) {
				continue
			}
			if depth <= 0 || depth > d.Size.Z || math.Abs(offset.Dot(across)) > half.X || math.Abs(offset.Dot(up)) > half.Y {
				continue
			}
			if seen = append(seen, detection{*e, lengthSq / depthSq}); !all && e.Weight >= heaviest {
				heaviest, narrowed = e.Weight, geom.Mul(slack, depthSq/lengthSq)
			}
		}
	}
	v.detections = seen
}

// isVisible reports whether nothing hides a sighting. Whatever is solid stops a sweep,
// trace or ray; a volume and a cone see past loose things.
func (v *sensing) isVisible(p *player, seen *detection) bool {
	const margin = 0.002 // m: where a prop rests on a table, the table does not hide it
	d, from, blockers := &p.settings.Detector, p.eye().Position, v.solids
	if d.Kind == CursorRay {
		from, _ = p.ray()
	}
	offset := seen.Point.Sub(from)
	if d.SeeThrough || offset.Len() <= margin {
		return true
	}
	v.except, blockers.SkipDynamic = seen.Body, d.Kind == Volume || d.Kind == Cone
	_, hidden := v.World.CastRay(from, offset, offset.Len()-margin, blockers)
	if hidden && (d.Kind == SphereSweep || d.Kind == BoxTrace) {
		// A thick probe may graze a hidden corner of a prop that is in plain sight.
		blockers.Sensors, v.except = false, physics.BodyID{}
		hit, _ := v.World.CastRay(from, p.eye().Forward(), d.Length, blockers)
		return hit.Body == seen.Body
	}
	return !hidden
}
