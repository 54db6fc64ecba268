package session

import (
	"fmt"
	"math"
	"os"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

const (
	// handLag, in seconds, smooths the mouse's uneven reports into a path that can be thrown from.
	handLag = 0.025
	// armLength is how far the head is behind the hand, in metres. The camera itself
	// may be farther away than any arm could reach.
	armLength = 0.5
)

// hand turns the mouse into the frames of a right hand. The Sim hears of nothing
// else, so the user grabs and throws by the same rules as any recorded player.
type hand struct {
	position, goal geom.Vec3
	// While it is closed, the goal is where the pointer's ray meets this plane.
	anchor, normal geom.Vec3
	lowest         float64 // it is not pushed through the floor
	facing         geom.Quat
	twist, twisted float64 // radians about the line of sight: wanted, and so far

	// isPressed is the button. A click too short for any frame still closes the hand for one.
	isPressed, mustClose, isClosed bool
	isPulling                      bool // the trigger
}

// IsPlayingHand reports whether the mouse is a hand.
func (s *Session) IsPlayingHand() bool { return s.hand != nil }

// switchHand starts or ends play. It starts at the present moment, in place of
// whatever the user played from there on.
func (s *Session) switchHand() {
	if s.hand != nil {
		s.leaveHand()
		return
	}
	if !s.mayPlay() {
		return
	}
	s.Visit(s.Time, "")
	at := s.Time
	guest := s.Tape.Guest.Resume(s.Tape.StepAt(at), s.Tape.Rate)
	s.start(job{scenario: s.Tape.Scenario, guest: guest, isWhole: true}, func(l loaded) {
		if l.err == nil {
			s.adopt(l)
			s.hand, s.Time, s.Playing, s.Eyes, s.framesItself = &hand{}, at, true, "", false
		}
	})
}

func (s *Session) mayPlay() bool {
	if s.Tape.IsRoom() {
		s.notify("A room can only be watched")
	}
	return !s.Tape.IsRoom()
}

// leaveHand ends the user's play, as a hand or on foot.
func (s *Session) leaveHand() {
	if s.hand != nil || s.walk != nil {
		s.Tape.Guest.Leave()
		s.hand, s.walk = nil, nil
	}
}

func (h *hand) close(s *Session) {
	h.isPressed, h.mustClose, s.Playing = true, true, true
	h.hover(s)
	h.anchor, h.normal, h.lowest, h.twist, h.twisted = h.position, s.View().Eye.Forward(), math.Inf(-1), 0, 0
	if s.pointer.shift {
		h.normal = geom.V(0, 1, 0)
	}
	if s.Cursor.HasFloor() {
		h.lowest = min(h.position.Y, 0.1)
	}
	if body, _ := s.pick(); body != nil && body.Motion == physics.Dynamic && !s.Cursor.Traits(body).IsGrabbable && !s.Tape.Scenario.HasSupply() {
		s.notify("A hand cannot take %s: its scenario gives it no `grab`", body.Name)
	}
}

// hover puts the open hand on whatever is under the pointer, or else in the air at the orbit's distance.
func (h *hand) hover(s *Session) {
	view := s.View()
	ray := view.Ray(s.pointer.x, s.pointer.y)
	h.position = view.Eye.Position.AddScaled(ray, view.Distance)
	if body, point := s.pick(); body != nil && !s.Cursor.Traits(body).IsFloor {
		h.position = point
	} else if body != nil && point.Dist(view.Eye.Position) < view.Distance+0.2 {
		h.position = point.AddScaled(ray, -0.2)
	}
	h.goal = h.position
	h.facing = geom.AxisAngle(geom.V(0, 1, 0), math.Atan2(-ray.X, -ray.Z)).Mul(geom.AxisAngle(geom.V(1, 0, 0), math.Asin(geom.Clamp(ray.Y, -1, 1))))
}

// push scales the distance of the plane that the hand moves in.
func (h *hand) push(s *Session, factor float64) {
	h.anchor = s.View().Eye.Position.Lerp(h.anchor, math.Sqrt(factor))
}

func (h *hand) aim(s *Session) geom.Vec3 {
	view := s.View()
	ray := view.Ray(s.pointer.x, s.pointer.y)
	along := h.anchor.Sub(view.Eye.Position).Dot(h.normal) / ray.Dot(h.normal)
	if along > 0 && along < 10*view.Distance {
		goal := view.Eye.Position.AddScaled(ray, along)
		goal.Y = max(goal.Y, h.lowest)
		return goal
	}
	return h.goal // the ray misses the plane
}

// playTo makes a frame for each step up to a time, and simulates it. The pointer's
// move is spread over them, and a release belongs to the last.
func (h *hand) playTo(s *Session, seconds float64) {
	const budget = 100 * time.Millisecond // a heavy scene slows down instead of freezing the window
	t, start := s.Tape, time.Now()
	count := int(math.Ceil(seconds*t.Rate)) - int(t.Steps())
	from := h.goal
	for i := 1; i <= count && !t.Finished && time.Since(start) < budget; i++ {
		jumped := !h.isClosed
		switch {
		case h.isClosed:
			blend := 1 - math.Exp(-1/(t.Rate*handLag))
			h.goal = from.Lerp(h.aim(s), float64(i)/float64(count))
			h.position, h.twisted = h.position.Lerp(h.goal, blend), geom.Lerp(h.twisted, h.twist, blend/3)
			h.isClosed = h.isPressed || i < count
		case h.mustClose:
			h.isClosed, h.mustClose = true, false
		default:
			h.hover(s)
		}
		t.Guest.Add(h.frame(float64(t.Steps()+2)/t.Rate, jumped)) // a step reads one frame ahead
		t.Advance(0)
	}
	if t.Err != nil {
		s.Problem = t.Err.Error()
		s.leaveHand()
	}
}

func (h *hand) frame(time float64, jumped bool) xrinput.Frame {
	f := xrinput.Frame{Time: time}
	f.Head = xrinput.TrackedAt(geom.Pose{Position: h.position.Add(h.facing.Rotate(geom.V(0, 0, armLength))), Rotation: h.facing})
	right := &f.Hands[xrinput.Right]
	right.Device = xrinput.TrackedAt(geom.Pose{Position: h.position, Rotation: h.facing.Mul(geom.AxisAngle(geom.V(0, 0, 1), h.twisted))})
	right.Jumped = jumped
	if h.isClosed {
		right.Grip = 1
	}
	if h.isPulling {
		right.Trigger = 1
	}
	return f
}

func (s *Session) withHand(change func(*hand)) {
	if s.hand == nil {
		s.notify("Press H first, to play with the mouse as a hand")
		return
	}
	change(s.hand)
}

// saveLog writes what the user played to the working folder, under a name that is free.
func (s *Session) saveLog() {
	if s.Tape.Guest == nil || s.Tape.Guest.IsWalker() {
		s.notify("Nothing to save yet: press H, and drag something")
		return
	}
	var path string
	for n, taken := 1, true; taken; n++ {
		path = fmt.Sprintf("play-%d.jsonl", n)
		_, err := os.Lstat(path)
		taken = err == nil
	}
	if err := s.request.Write(path, s.Tape.Guest.WriteLog); err != nil {
		s.Problem = err.Error()
		return
	}
	s.notify("Saved %s", path)
}
