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

// hand turns the mouse into the frames of a right hand. The Sim gets nothing but those frames, so the user grabs and
// throws by the same rules as any recorded player.
type hand struct {
	position, goal geom.Vec3
	// While it is closed, the goal is where the pointer's ray meets this plane.
	anchor, normal     geom.Vec3
	lowest             float64 // the least height, which keeps the hand above the floor
	facing             geom.Quat
	targetTwist, twist float64 // radians about the line of sight

	// isPressed is the state of the mouse button. mustClose closes the hand for one frame even if a click is shorter than a step.
	isPressed, mustClose, isClosed bool
	isPulling                      bool // whether the trigger is pulled
}

// IsPlayingHand reports whether the user is playing with the mouse as a hand.
func (s *Session) IsPlayingHand() bool { return s.hand != nil }

// toggleHand starts or ends play with the mouse as a hand. Play starts at the playhead, and replaces whatever the user
// played from there on.
func (s *Session) toggleHand() {
	if s.hand != nil {
		s.stopPlaying()
		return
	}
	if !s.mayPlay() {
		return
	}
	s.PauseAt(s.Time, "")
	at := s.Time
	guest := s.Run.Guest.Resume(s.Run.StepAt(at), s.Run.Rate)
	s.start(loadJob{scenario: s.Run.Scenario, guest: guest, needsAll: true}, func(l loadResult) {
		if l.err == nil {
			s.install(l)
			s.hand = &hand{}
			s.Time = at
			s.Playing = true
			s.Eyes = ""
			s.autoFrame = false
		}
	})
}

func (s *Session) mayPlay() bool {
	if s.Run.IsRoom() {
		s.notify("A room can only be watched")
	}
	return !s.Run.IsRoom()
}

// stopPlaying ends the user's play, as a hand or on foot.
func (s *Session) stopPlaying() {
	if s.hand != nil || s.walk != nil {
		s.Run.Guest.Leave()
		s.hand, s.walk = nil, nil
	}
}

func (h *hand) close(s *Session) {
	h.isPressed = true
	h.mustClose = true
	s.Playing = true
	h.hover(s)
	h.anchor = h.position
	h.normal = s.View().Eye.Forward()
	h.lowest = math.Inf(-1)
	h.targetTwist = 0
	h.twist = 0
	if s.pointer.shift {
		h.normal = geom.V(0, 1, 0)
	}
	if s.Cursor.HasFloor() {
		h.lowest = min(h.position.Y, 0.1)
	}
	if body, _ := s.pick(); body != nil && body.Motion == physics.Dynamic && !s.Cursor.Properties(body).IsGrabbable && !s.Run.Scenario.HasSupply() {
		if _, isButton := s.Cursor.Handle(body); !isButton {
			s.notify("A hand cannot take %s: its scenario gives it no `grab`", body.Name)
		}
	}
}

// hover puts the open hand on whatever is under the pointer, or else in the air at the orbit's distance.
func (h *hand) hover(s *Session) {
	view := s.View()
	ray := view.Ray(s.pointer.x, s.pointer.y)
	h.position = view.Eye.Position.AddScaled(ray, view.Distance)
	if body, point := s.pick(); body != nil && !s.Cursor.Properties(body).IsFloor {
		h.position = point
	} else if body != nil && point.Dist(view.Eye.Position) < view.Distance+0.2 {
		h.position = point.AddScaled(ray, -0.2)
	}
	h.goal = h.position
	h.facing = geom.AxisAngle(geom.V(0, 1, 0), math.Atan2(-ray.X, -ray.Z)).Mul(geom.AxisAngle(geom.V(1, 0, 0), math.Asin(geom.Clamp(ray.Y, -1, 1))))
}

// push moves the plane in which the hand slides away from the eye, or towards it, by a factor.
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

// playTo makes a frame for each step up to a time, and simulates those steps. The pointer's move is spread over them,
// and a release happens in the last.
func (h *hand) playTo(s *Session, seconds float64) {
	run, start := s.Run, time.Now()
	count := int(math.Ceil(seconds*run.Rate)) - int(run.Steps())
	from := h.goal
	for i := 1; i <= count && !run.Finished && time.Since(start) < playBudget; i++ {
		jumped := !h.isClosed
		switch {
		case h.isClosed:
			blend := 1 - math.Exp(-1/(run.Rate*handLag))
			h.goal = from.Lerp(h.aim(s), float64(i)/float64(count))
			h.position = h.position.Lerp(h.goal, blend)
			h.twist = geom.Lerp(h.twist, h.targetTwist, blend/3)
			h.isClosed = h.isPressed || i < count
		case h.mustClose:
			h.isClosed, h.mustClose = true, false
		default:
			h.hover(s)
		}
		run.Guest.Add(h.frame(float64(run.Steps()+2)/run.Rate, jumped)) // a step reads one frame ahead
		run.Advance(0)
	}
}

func (h *hand) frame(time float64, jumped bool) xrinput.Frame {
	f := xrinput.Frame{Time: time}
	f.Head = xrinput.TrackedAt(geom.Pose{Position: h.position.Add(h.facing.Rotate(geom.V(0, 0, armLength))), Rotation: h.facing})
	right := &f.Hands[xrinput.Right]
	right.Device = xrinput.TrackedAt(geom.Pose{Position: h.position, Rotation: h.facing.Mul(geom.AxisAngle(geom.V(0, 0, 1), h.twist))})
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

// saveLog writes what the user played to a new file in the working folder.
func (s *Session) saveLog() {
	if s.Run.Guest == nil || s.Run.Guest.IsWalker() {
		s.notify("Nothing to save yet: press H, and drag something")
		return
	}
	var path string
	for n, taken := 1, true; taken; n++ {
		path = fmt.Sprintf("play-%d.jsonl", n)
		_, err := os.Lstat(path)
		taken = err == nil
	}
	if err := s.request.Write(path, s.Run.Guest.WriteLog); err != nil {
		s.Problem = err.Error()
		return
	}
	s.notify("Saved %s", path)
}
