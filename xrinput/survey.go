package xrinput

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
)

const (
	eyeHeight   = 1.6 // metres
	lowestEyes  = 0.6 // metres: a head that starts lower shows an origin at eye level
	highestEyes = 2.4
	surveyRows  = 200 // with a tracked head, over which its height is averaged
)

// survey is what must be known of a log before its first frame can be given. It
// comes from a pass of its own, which stops as soon as it has its answers.
type survey struct {
	hasGrip, hasTrigger, hasRelease bool
	hands                           int // rows with a tracked hand

	handHeights float64 // the sum over those rows

	heads     int
	firstHead geom.Pose // in the world
	heights   float64   // the sum of the head's

	reaches     int     // poses of a hand beside one of the head
	leastReach  float64 // between them, in metres
	widestReach float64
}

func takeSurvey(rows stage, f format, o Options) survey {
	wantedHeads := 0
	if f.foreign && !f.headless {
		wantedHeads = surveyRows
	} else if o.Align && !f.headless {
		wantedHeads = 1
	}
	seekGrip := f.grip == "" && o.Grip == ""

	var s survey
	var r row
	// A recorded hand shows its buttons from the start, while a script may leave them out until they matter.
	seeking := func() bool {
		if f.foreign {
			return (seekGrip && !s.hasGrip || f.headless) && s.hands < surveyRows
		}
		return seekGrip && !s.hasGrip
	}
	// An error is left for the main pass, which gives the frames before it.
	for (s.heads < wantedHeads || seeking()) && rows.next(&r) == nil {
		s.hasGrip, s.hasTrigger, s.hasRelease = s.hasGrip || r.hasGrip, s.hasTrigger || r.hasTrigger, s.hasRelease || r.hasRelease
		if hand := slices.IndexFunc(r.Hands[:], func(c Controller) bool { return c.Tracked }); hand >= 0 {
			s.hands++
			s.handHeights += r.Hands[hand].Pose.Position.Y
		}
		if r.Head.Tracked {
			if s.heads == 0 {
				s.firstHead = r.Origin.Mul(r.Head.Pose)
			}
			s.heads++
			s.heights += r.Head.Pose.Position.Y
			s.measureReach(&r.Frame)
		}
	}
	return s
}

func (s *survey) measureReach(f *Frame) {
	for i := range f.Hands {
		if hand := &f.Hands[i]; hand.Tracked {
			reach := hand.Pose.Position.Dist(f.Head.Pose.Position)
			if s.reaches++; s.reaches == 1 {
				s.leastReach = reach
			}
			s.leastReach, s.widestReach = min(s.leastReach, reach), max(s.widestReach, reach)
		}
	}
}

// checkScale warns if a recorded person is of no human size.
func (p *pass) checkScale(name string, f format, s survey) {
	const dwarf, giant = 0.1, 3.0 // metres from head to hand
	if f.foreign && s.reaches > 0 && (s.widestReach < dwarf || s.leastReach > giant) {
		p.warn(place{file: name}, fmt.Sprintf("the hands start %.2g m from the head: check --length-unit", s.widestReach))
	}
}

func (p *pass) chooseGrip(f format, s survey) GripSource {
	switch {
	case p.options.Grip != "":
		return p.options.Grip
	case f.grip == GripRelease:
		return GripRelease
	case f.grip == GripButton || s.hasGrip:
		return GripButton
	case s.hasRelease:
		p.guess("grip: release, as the log marks them: a hand opens at each mark (--grip)")
		return GripRelease
	case s.hasTrigger:
		p.guess("grip: the trigger, as the log has no grip (--grip)")
		return GripTrigger
	}
	p.guess("grip: peaks, as the log has no buttons: a hand opens at the fastest move of each swing (--grip)")
	return GripPeaks
}

func (p *pass) chooseFloor(name string, f format, s survey) float64 {
	switch {
	case p.options.Floor != nil:
		return *p.options.Floor
	case !f.foreign:
		return 0
	case s.heads == 0 && s.handHeights < 0:
		p.guess(fmt.Sprintf("floor: %g m, as there is no head and the hands start below 0 (--floor)", -eyeHeight))
		return -eyeHeight
	case s.heads == 0:
		p.guess("floor: 0 m, with no head to judge by (--floor)")
		return 0
	}
	floor, height := 0.0, s.heights/float64(s.heads)
	if height < lowestEyes {
		floor = -eyeHeight
	}
	if height > highestEyes || height < -lowestEyes {
		p.warn(place{file: name}, fmt.Sprintf("the head starts at a height of %.2f m, so the floor is elsewhere: give --floor, perhaps %.1f", height, height-eyeHeight))
	}
	p.guess(fmt.Sprintf("floor: %g m, as the head starts at a height of %.2f m (--floor)", floor, height))
	return floor
}

// choosePlace returns where the log's world goes in ours.
func (p *pass) choosePlace(name string, f format, s survey) geom.Pose {
	lift := geom.At(geom.Vec3{Y: 0 - p.chooseFloor(name, f, s)})
	if !p.options.Align {
		return lift
	}
	if s.heads == 0 {
		p.warn(place{file: name}, "the head is never tracked, so the log is not aligned")
		return lift
	}
	forward := s.firstHead.Forward()
	if forward.Y*forward.Y > 0.99 { // looking straight up or down, only the ears show a heading
		forward = geom.Vec3{Y: 1}.Cross(s.firstHead.Rotation.Rotate(geom.Vec3{X: 1}))
	}
	feet := geom.Pose{
		Position: geom.V(s.firstHead.Position.X, 0, s.firstHead.Position.Z),
		Rotation: geom.AxisAngle(geom.Vec3{Y: 1}, geom.Atan2(-forward.X, -forward.Z)),
	}
	return lift.Mul(feet.Inverse())
}
