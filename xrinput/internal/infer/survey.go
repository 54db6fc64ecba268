package infer

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/row"
)

const (
	eyeHeight   = 1.6 // metres
	lowestEyes  = 0.6 // metres: a head that starts lower shows an origin at eye level
	highestEyes = 2.4
	buttonRows  = 50_000 // in which a button must be used, to be chosen among several
	surveyRows  = 200    // with a tracked head, over which its height is averaged
)

// Survey is what must be known of a log's converted rows before its first frame can be given.
// It comes from a pass of its own, which stops as soon as it has its answers.
type Survey struct {
	log                    *formats.Log
	grip, release, trigger button
	rows                   int

	hands, heads             int       // rows in which they are tracked
	handHeights, headHeights float64   // the sums over those rows
	firstHead                geom.Pose // in the world
	reaches                  []float64 // from the head to a hand
}

// button is what the rows have shown of one kind of button, in either hand.
type button struct {
	isLogged, isUsed bool
	wasDown          bool
}

// noteLevel counts a button as used once it stays down for two rows. One that is down for a single row marks a press, and no hold.
func (b *button) noteLevel(isLogged bool, level float64) {
	isDown := level > row.Brushed
	b.isLogged = b.isLogged || isLogged
	b.isUsed = b.isUsed || isDown && b.wasDown
	b.wasDown = isDown
}

// choice returns the likeliest button that the log uses, or else the likeliest that it has, or else nil.
// It also reports whether later rows could change that.
func (s *Survey) choice() (chosen *button, isOpen bool) {
	var first *button
	for _, b := range [...]*button{&s.grip, &s.release, &s.trigger} {
		if !b.isLogged {
			continue
		}
		if first == nil {
			first = b
		} else {
			isOpen = true
		}
		if chosen == nil && b.isUsed {
			chosen = b
		}
	}
	m := s.log.Mapping
	if first == chosen || s.log.Tables == nil || s.log.Format.Own || m.Given("grip") || m.Given("left.grip") || m.Given("right.grip") {
		return first, false
	}
	return cmp.Or(chosen, first), isOpen
}

// TakeSurvey reads the start of a log. A fault is left for the main pass, which gives the frames before it.
func TakeSurvey(log *formats.Log, rows row.Stream, align bool) *Survey {
	isHeadless := log.Tables != nil && !log.Tables.MayHave(row.Head)
	wantedHeads := 0
	if !log.Format.Own && !isHeadless {
		wantedHeads = surveyRows
	} else if align && !isHeadless {
		wantedHeads = 1
	}
	s := &Survey{log: log}
	// A recorded hand shows its buttons from the start, while a script may leave them out until they matter.
	seeksHands := func() bool {
		isFree := !log.Mapping.Has("closed_by")
		if _, isOpen := s.choice(); isOpen && isFree && s.rows < buttonRows {
			return true
		}
		seeksGrip := isFree && !s.grip.isLogged
		return seeksGrip && log.Format.Own || (seeksGrip || isHeadless) && s.hands < surveyRows
	}
	var r row.Row
	for (s.heads < wantedHeads || seeksHands()) && rows.Next(&r) == nil {
		s.note(&r)
	}
	return s
}

func (s *Survey) note(r *row.Row) {
	s.rows++
	left, right := &r.Devices[row.Left], &r.Devices[row.Right]
	s.grip.noteLevel(r.HasGrip, max(left.Grip, right.Grip))
	s.trigger.noteLevel(r.HasTrigger, max(left.Trigger, right.Trigger))
	s.release.isLogged = s.release.isLogged || r.HasRelease
	s.release.isUsed = s.release.isUsed || left.Opens || right.Opens || r.FasterOpens
	head, hasHand := &r.Devices[row.Head], false
	for i := range row.HandCount {
		hand := &r.Devices[i]
		if hand.Tracked && !hasHand {
			hasHand = true
			s.hands++
			s.handHeights += r.Origin.Apply(hand.Pose.Position).Y
		}
		if hand.Tracked && head.Tracked && len(s.reaches) < surveyRows {
			s.reaches = append(s.reaches, hand.Pose.Position.Dist(head.Pose.Position))
		}
	}
	if head.Tracked {
		if s.heads++; s.heads == 1 {
			s.firstHead = r.Origin.Mul(head.Pose)
		}
		s.headHeights += r.Origin.Apply(head.Pose.Position).Y
	}
}

// Grip returns what closes a hand, in a mapping's words.
func (s *Survey) Grip(found *row.Findings) string {
	chosen, _ := s.choice()
	switch m := s.log.Mapping; {
	case m.Has("closed_by"):
		if !m.Given("closed_by") && !s.grip.isLogged {
			found.Guess("grip: nothing is held, as a %s recording has no table of grabs when nothing was picked up (--grip)", s.log.Format.Name)
		}
		return m.Word("closed_by")
	case s.release.isLogged && (m.Has("release") || m.Has("left.release") || m.Has("right.release")):
		return "release"
	case chosen == &s.grip || s.log.Tables != nil && s.log.Tables.HasGrabs():
		return "grip"
	case chosen == &s.release:
		found.Guess("grip: release, as the log marks them: a hand opens at each mark (--grip)")
		return "release"
	case chosen == &s.trigger:
		found.Guess("grip: the trigger, as the log has no grip that holds (--grip)")
		return "trigger"
	}
	found.Guess("grip: peaks, as the log has no buttons: a hand opens at the fastest move of each swing (--grip)")
	return "peaks"
}

func (s *Survey) floor(found *row.Findings) float64 {
	switch m := s.log.Mapping; {
	case m.Has("floor") || s.log.Format.Own:
		return m.Number("floor")
	case s.heads == 0 && s.handHeights < 0:
		found.Guess("floor: %g m, as there is no head and the hands start below 0 (--floor)", -eyeHeight)
		return -eyeHeight
	case s.heads == 0:
		found.Guess("floor: 0 m, with no head to judge by (--floor)")
		return 0
	}
	floor, height := 0.0, s.headHeights/float64(s.heads)
	if height < lowestEyes {
		floor = -eyeHeight
	}
	if height > highestEyes || height < -lowestEyes {
		found.Warn(row.Place{File: s.log.Name}, "the head starts at a height of %.2f m, so the floor is elsewhere: give --floor, perhaps %.1f", height, height-eyeHeight)
	}
	found.Guess("floor: %g m, as the head starts at a height of %.2f m (--floor)", floor, height)
	return floor
}

// Place returns where the log's world goes in ours. It warns if the person is of no human size.
func (s *Survey) Place(align bool, found *row.Findings) geom.Pose {
	const dwarf, giant = 0.1, 3.0 // metres from head to hand
	whole := row.Place{File: s.log.Name}
	if !s.log.Format.Own && len(s.reaches) > 0 && (slices.Max(s.reaches) < dwarf || slices.Min(s.reaches) > giant) {
		found.Warn(whole, "the hands start %.2g m from the head: check --length-unit", slices.Max(s.reaches))
	}
	lift := geom.At(geom.Vec3{Y: 0 - s.floor(found)}) // a subtraction gives no negative zero
	if !align {
		return lift
	}
	if s.heads == 0 {
		found.Warn(whole, "the head is never tracked, so the log is not aligned")
		return lift
	}
	forward := s.firstHead.Forward()
	if forward.Y*forward.Y > 0.99 { // looking straight up or down, only the ears show a heading
		forward = up.Cross(s.firstHead.Rotation.Rotate(geom.Vec3{X: 1}))
	}
	feet := geom.Pose{
		Position: geom.V(s.firstHead.Position.X, 0, s.firstHead.Position.Z),
		Rotation: geom.AxisAngle(up, geom.Atan2(-forward.X, -forward.Z)),
	}
	return lift.Mul(feet.Inverse())
}
