package interact

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func detectorWithDefaults(d Detector) Detector {
	length := 2.5
	radius := 0.15
	size := geom.V(0.3, 0.3, 0.3)
	switch d.Kind {
	case Volume:
		radius = Reach
	case Cone:
		size = geom.V(0.5, 0.5, 1)
	case CursorRay:
		length = MaxLength
	}
	d.Length = cmp.Or(d.Length, length)
	d.Radius = cmp.Or(d.Radius, radius)
	d.Size = cmp.Or(d.Size, size)
	d.Angle = cmp.Or(d.Angle, geom.Radians(15))
	d.Ignore = slices.Clone(d.Ignore)
	return d
}

// detection is a prop that a detector has found. Of those with equal weights, the one with the
// least rank wins.
type detection struct {
	gridEntry
	rank float64
}

// sensing runs detectors. Its filters are made once, so that looking allocates nothing.
type sensing struct {
	*System
	viewer *player
	except physics.BodyID
	// seesPastLoose is true if only walls, doors and the like block the view.
	seesPastLoose bool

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
		return body != v.except && owner != v.viewer.ID && v.notices(body) && (!v.seesPastLoose || !s.Manipulation.IsLoose(body))
	}
}

// notices reports whether the viewer's detector can see a body, and be blocked by it.
func (v *sensing) notices(body physics.BodyID) bool {
	return body != v.viewer.downedBody && !v.carry.IsCarried(body) && !slices.Contains(v.viewer.settings.Detector.Ignore, body)
}

// detect fills detections, in no particular order. Unless all is set, it may leave out some that
// cannot be the best.
func (v *sensing) detect(p *player, all bool) {
	v.viewer = p
	v.detections = v.detections[:0]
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
		hit, _, _ = v.World.CastShape(physics.Probe{Shape: p.box, Pose: eye}, eye.Forward(), d.Length, v.targets) // The size has been checked.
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

// preferLooseProp replaces what a thick probe has hit by a loose prop that touches it, if the
// player looks straight at that prop. Otherwise the probe would always meet a bench before a small
// item that lies on it.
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
	v.touched, _ = v.World.Overlap(v.touched[:0], ball, v.targets) // A ball that is too small is refused, and finds nothing.
	for _, body := range v.touched {
		pr := v.prop(body)
		v.detections = append(v.detections, detection{gridEntry{Point: pr.point, Weight: pr.weight, Body: body}, pr.point.Dist(centre)})
	}
}

// cone finds the props in a cone. It ranks them by 1 ÷ cos² of their angle from the line of sight,
// which needs no square root. Unless all is set, the cone narrows to the best prop so far, for
// those that weigh no more.
func (v *sensing) cone(eye geom.Pose, d *Detector, all bool) {
	const slack = 1 - 1e-9 // lets a tie through, whatever the rounding
	axes := eye.Rotation.Mat()
	half := d.Size.Scale(0.5)
	across := axes.Column(0)
	up := axes.Column(1)
	ahead := axes.Column(2).Neg()
	extent := across.Abs().Scale(half.X).AddScaled(up.Abs(), half.Y).AddScaled(ahead.Abs(), half.Z)
	cos := geom.Cos(d.Angle)
	cosSq := geom.Mul(cos, cos)
	origin := eye.Position
	seen := v.detections

	v.cells = v.grid.cellsInBox(v.cells[:0], origin.AddScaled(ahead, half.Z), extent)
	heaviest, narrowed := math.Inf(-1), cosSq
	for _, cell := range v.cells {
		for i := range cell {
			e := &cell[i]
			offset := e.Point.Sub(origin)
			depth := offset.Dot(ahead)
			lengthSq := offset.LenSq()
			depthSq := geom.Mul(depth, depth)
			if depthSq < geom.Mul(narrowed, lengthSq) && e.Weight <= heaviest || depthSq < geom.Mul(cosSq, lengthSq) {
				continue
			}
			if depth <= 0 || depth > d.Size.Z || math.Abs(offset.Dot(across)) > half.X || math.Abs(offset.Dot(up)) > half.Y {
				continue
			}
			seen = append(seen, detection{*e, lengthSq / depthSq})
			if !all && e.Weight >= heaviest {
				heaviest = e.Weight
				narrowed = geom.Mul(slack, depthSq/lengthSq)
			}
		}
	}
	v.detections = seen
}

// isVisible reports whether nothing hides a detected prop. Any solid body blocks a sweep, a trace
// or a ray, but a volume and a cone see past dynamic bodies.
func (v *sensing) isVisible(p *player, seen *detection) bool {
	const margin = 0.002 // m: where a prop rests on a table, the table does not hide it
	d := &p.settings.Detector
	from := p.eye().Position
	blockers := v.solids
	if d.Kind == CursorRay {
		from, _ = p.ray()
	}
	offset := seen.Point.Sub(from)
	if d.SeeThrough || offset.Len() <= margin {
		return true
	}
	v.except = seen.Body
	v.seesPastLoose = d.Kind == Volume || d.Kind == Cone
	_, hidden := v.World.CastRay(from, offset, offset.Len()-margin, blockers)
	v.seesPastLoose = false
	if hidden && (d.Kind == SphereSweep || d.Kind == BoxTrace) {
		// A thick probe may graze a hidden corner of a prop that is in plain sight.
		blockers.Sensors = false
		v.except = physics.BodyID{}
		hit, _ := v.World.CastRay(from, p.eye().Forward(), d.Length, blockers)
		return hit.Body == seen.Body
	}
	return !hidden
}
