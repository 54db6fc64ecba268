package main

import (
	"runtime"
	"time"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/scenes"
	"github.com/heftsim/heft/physics"
)

// A trial is a scene to run with sleep off. Its bodies are reported after each frame.
type trial struct {
	scenes.Scene
	gravity               geom.Vec3
	frames, stepsPerFrame int
}

var defaults = scenes.Awake()

// whole runs a scene for its full length, and reports only the end.
func whole(scene scenes.Scene) trial {
	return trial{scene, defaults.Gravity, 1, scenes.Steps}
}

// watched runs some bodies for so long, and reports every step.
func watched(seconds float64, gravity geom.Vec3, bodies ...physics.BodyDef) trial {
	return trial{scenes.Scene{Bodies: bodies}, gravity, int(seconds*defaults.Rate + 0.5), 1}
}

type state struct {
	geom.Pose
	spin geom.Vec3
}

type outcome struct {
	frames [][]state     // each has the bodies in the trial's order
	cpu    time.Duration // of the whole process, during the steps
}

func (o outcome) end() []state { return o.frames[len(o.frames)-1] }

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

var heft = engine{"heft", runHeft}

func runHeft(t trial) (outcome, error) {
	settings := defaults
	settings.Gravity = t.gravity
	world, err := t.Build(settings)
	if err != nil {
		return outcome{}, err
	}
	runtime.GC() // or the steps would pay for the garbage of earlier trials
	var o outcome
	for range t.frames {
		start := usage.CPU()
		for range t.stepsPerFrame {
			world.Step()
		}
		o.cpu += usage.CPU() - start
		var frame []state
		for _, id := range world.Bodies(nil) {
			body, err := world.Body(id)
			if err != nil {
				return outcome{}, err
			}
			frame = append(frame, state{body.Pose, body.Spin})
		}
		o.frames = append(o.frames, frame)
	}
	return o, nil
}
