package session

import (
	"math"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/viewer/playback"
)

// Control is a key or a button that is held down while the user walks in first person.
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

// walk turns keys and the mouse into a desktop player's controls. The Sim gets nothing but those controls.
type walk struct {
	yaw, pitch float64
	isDown     [controls]bool
	pending    []interact.Control
	hasPointer bool // false until the pointer's first report, which gives its place and is no move
}

// IsWalking reports whether the user is walking as a desktop player. The keys and the mouse then steer that player.
func (s *Session) IsWalking() bool { return s.walk != nil }

// toggleWalk starts the scene afresh with the user in it, or ends the walk.
func (s *Session) toggleWalk() {
	if s.walk != nil {
		s.stopPlaying()
		return
	}
	if !s.mayPlay() {
		return
	}
	s.stopPlaying()
	s.start(loadJob{scenario: s.Run.Scenario, guest: playback.NewWalker(s.Run.Rate), needsAll: true}, func(l loadResult) {
		if l.err == nil {
			s.install(l)
			s.walk = &walk{}
			s.Time = s.Run.Duration()
			s.Speed = 1
			s.Playing = true
			s.Eyes = s.Run.Guest.Name
			s.Selected = ""
			s.Following = ""
		}
	})
}

// Control handles the press or the release of one of the walking controls.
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
	run := s.Run
	for start := time.Now(); run.Duration() < seconds && !run.Finished && time.Since(start) < playBudget; {
		w.turn(w.axis(TurnLeft, TurnRight)*turnSpeed/run.Rate, w.axis(LookUp, LookDown)*turnSpeed/run.Rate)
		stance, me := geom.AxisAngle(geom.V(0, 1, 0), w.yaw), run.WalkerStatus()
		inputs := []interact.Control{{Kind: interact.Face, Direction: stance.Rotate(geom.V(0, math.Sin(w.pitch), -math.Cos(w.pitch)))}}
		if way := geom.V(w.axis(Right, Left), 0, w.axis(Back, Forward)); way != (geom.Vec3{}) && !me.Downed {
			move := stance.Rotate(way.Unit()).Scale(walkSpeed * me.SpeedFactor / run.Rate)
			inputs = append(inputs, interact.Control{Kind: interact.Move, Point: run.SlideFeet(me.Feet, move)})
		}
		run.Guest.Walk(append(inputs, w.pending...))
		w.pending = w.pending[:0]
		run.Advance(0)
	}
}
