package session

import (
	"math"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/viewer/playback"
)

// Control is a key or button of the first-person walk.
type Control uint8

// The controls.
const (
	Forward Control = iota
	Back
	Left
	Right
	TurnLeft
	TurnRight
	LookUp
	LookDown
	Use
	Cycle
	Drop
	Throw
	controls
)

const (
	walkSpeed = 2.5 // m/s, unladen
	turnSpeed = 2.0 // rad/s, by the keys
	steepest  = 88 * math.Pi / 180
)

// walk turns keys and the mouse into a desktop player's inputs. The Sim hears of nothing else.
type walk struct {
	yaw, pitch float64
	isDown     [controls]bool
	pending    []interact.Control
	hasPointer bool // its first report is a place, and no move
}

// IsWalking reports whether the user is a desktop player, and so has the keys and the mouse.
func (s *Session) IsWalking() bool { return s.walk != nil }

// switchWalk starts the scene afresh with the user in it, or ends the walk.
func (s *Session) switchWalk() {
	if s.walk != nil {
		s.leaveHand()
		return
	}
	if !s.mayPlay() {
		return
	}
	s.leaveHand()
	s.start(job{scenario: s.Tape.Scenario, guest: playback.NewWalker(s.Tape.Rate), isWhole: true}, func(l loaded) {
		if l.err == nil {
			s.adopt(l)
			s.walk, s.Time, s.Speed, s.Playing = &walk{}, s.Tape.Duration(), 1, true
			s.Eyes, s.Selected, s.Following = s.Tape.Guest.Name, "", ""
		}
	})
}

// Control tells that one of the walk's has gone down or up.
func (s *Session) Control(c Control, down bool) {
	w := s.walk
	if w == nil || w.isDown[c] == down {
		return
	}
	w.isDown[c] = down
	switch {
	case c == Use && down:
		w.add(interact.Control{Kind: interact.PressKey})
	case c == Use:
		w.add(interact.Control{Kind: interact.ReleaseKey})
	case c == Throw && down:
		w.add(interact.Control{Kind: interact.ChargeKey})
	case c == Throw:
		w.add(interact.Control{Kind: interact.ThrowKey})
	case c == Cycle && down:
		w.add(interact.Control{Kind: interact.Cycle})
	case c == Drop && down:
		w.add(interact.Control{Kind: interact.DropKey})
	}
}

func (w *walk) add(in interact.Control) {
	if len(w.pending) < interact.MaxQueued/2 { // they pile up while paused
		w.pending = append(w.pending, in)
	}
}

// look turns the head by a move of the mouse, in pixels at scale 1.
func (w *walk) look(right, down float64) {
	const radiansPerPixel = 0.0025
	if w.hasPointer {
		w.turn(-right*radiansPerPixel, -down*radiansPerPixel)
	}
	w.hasPointer = true
}

func (w *walk) turn(left, up float64) {
	w.yaw, w.pitch = w.yaw+left, geom.Clamp(w.pitch+up, -steepest, steepest)
}

func (w *walk) axis(plus, minus Control) (value float64) {
	if w.isDown[plus] {
		value++
	}
	if w.isDown[minus] {
		value--
	}
	return value
}

// playTo makes the inputs of each step up to a time, and simulates it.
func (w *walk) playTo(s *Session, seconds float64) {
	const budget = 100 * time.Millisecond // a heavy scene slows down instead of freezing the window
	t := s.Tape
	for start := time.Now(); t.Duration() < seconds && !t.Finished && time.Since(start) < budget; {
		w.turn(w.axis(TurnLeft, TurnRight)*turnSpeed/t.Rate, w.axis(LookUp, LookDown)*turnSpeed/t.Rate)
		stance, me := geom.AxisAngle(geom.V(0, 1, 0), w.yaw), t.Walker()
		inputs := []interact.Control{{Kind: interact.Face, Direction: stance.Rotate(geom.V(0, math.Sin(w.pitch), -math.Cos(w.pitch)))}}
		if way := geom.V(w.axis(Right, Left), 0, w.axis(Back, Forward)); way != (geom.Vec3{}) && !me.Downed {
			move := stance.Rotate(way.Unit()).Scale(walkSpeed * me.SpeedFactor / t.Rate)
			inputs = append(inputs, interact.Control{Kind: interact.Move, Point: t.Stride(me.Feet, move)})
		}
		t.Guest.Walk(append(inputs, w.pending...))
		w.pending = w.pending[:0]
		t.Advance(0)
	}
	if t.Err != nil {
		s.Problem = t.Err.Error()
		s.leaveHand()
	}
}
