package main

import (
	"time"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A trial is a scene to play. After its warm-up, its bodies are reported at the end of each frame.
type trial struct {
	scenes.Scene
	gravity               geom.Vec3
	frames, stepsPerFrame int
	// If there are queries, they are timed after the last frame, and then the removal of all bodies.
	queries []scenes.Query
	// If rollback is set, saving and restoring the world are timed after the last frame.
	rollback bool
}

var defaults = scenes.Awake()

// fullTrial runs a scene for its full length, and reports only the end.
func fullTrial(scene scenes.Scene) trial {
	return trial{Scene: scene, gravity: scene.Settings().Gravity, frames: 1, stepsPerFrame: scene.Steps}
}

// trackedTrial runs some bodies for so long, and reports every step.
func trackedTrial(seconds float64, gravity geom.Vec3, bodies ...physics.BodyDef) trial {
	return trial{Scene: scenes.Scene{Bodies: bodies}, gravity: gravity, frames: int(seconds*defaults.Rate + 0.5), stepsPerFrame: 1}
}

func (t trial) timedSteps() int { return t.frames * t.stepsPerFrame }

type state struct {
	geom.Pose
	spin geom.Vec3
}

type outcome struct {
	frames  [][]state          // Each has the bodies in the trial's order.
	steps   []time.Duration    // This is the CPU time of each step after the warm-up.
	figures map[string]float64 // protocol.go lists their names.
}

func (o outcome) end() []state { return o.frames[len(o.frames)-1] }

func (o outcome) endPoses() (poses []geom.Pose) {
	for _, s := range o.end() {
		poses = append(poses, s.Pose)
	}
	return poses
}

// track returns one body's state in each frame.
func (o outcome) track(body int) (states []state) {
	for _, frame := range o.frames {
		states = append(states, frame[body])
	}
	return states
}

// An engine only runs trials. Every measure is taken on their outcomes, by the same code for all.
type engine struct {
	title string
	run   func(trial) (outcome, error)
}
