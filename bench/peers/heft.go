package main

import (
	"runtime"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/physics"
)

// heft runs trials in this process. It does what serve in drivers/protocol.h does for a peer.
var heft = engine{"heft", runHeft}

// rollbacks is how often a world is saved, stepped and restored. The least times count.
const rollbacks = 5

type heftRun struct {
	*scenes.Run
	outcome
}

func runHeft(t trial) (outcome, error) {
	r := heftRun{outcome: outcome{figures: map[string]float64{}}}
	err := r.play(t)
	if err == nil && t.rollback {
		err = r.rollBack()
	}
	if err == nil && len(t.queries) > 0 {
		err = r.query(t)
	}
	return r.outcome, err
}

// time measures the CPU time of some work, and keeps the least so far under the figure's name.
func (r *heftRun) time(figure string, work func() error) error {
	spent, err := usage.CPUOf(work)
	if earlier, ok := r.figures[figure]; !ok || spent.Seconds() < earlier {
		r.figures[figure] = spent.Seconds()
	}
	return err
}

func (r *heftRun) play(t trial) error {
	settings := t.Settings()
	settings.Gravity = t.gravity
	runtime.GC() // Otherwise this trial would pay for the garbage of earlier ones.
	err := r.time("add", func() (err error) {
		r.Run, err = t.Start(settings)
		return err
	})
	if err != nil {
		return err
	}
	if _, err := usage.TimeSteps(t.WarmUp, r.Step); err != nil {
		return err
	}
	runtime.GC()
	for range t.frames {
		steps, err := usage.TimeSteps(t.stepsPerFrame, r.Step)
		if err != nil {
			return err
		}
		r.steps = append(r.steps, steps...)
		frame := make([]state, len(r.IDs))
		for i, id := range r.IDs {
			body, err := r.World.Body(id)
			if err != nil {
				return err
			}
			frame[i] = state{body.Pose, body.Spin}
		}
		r.frames = append(r.frames, frame)
	}
	return nil
}

func (r *heftRun) rollBack() error {
	var saved physics.Savepoint
	for range rollbacks {
		if err := r.time("save", func() error { return r.World.Save(&saved) }); err != nil {
			return err
		}
		r.World.Step()
		if err := r.time("restore", func() error { return r.World.Restore(&saved) }); err != nil {
			return err
		}
	}
	return nil
}

func (r *heftRun) query(t trial) error {
	for _, kind := range scenes.QueryKinds() {
		err := r.time(kind.Name, func() error {
			found, err := kind.Ask(r.World, t.queries)
			r.figures[kind.Name+"-found"] = float64(found)
			return err
		})
		if err != nil {
			return err
		}
	}
	if mesh, ok := t.Bodies[0].Shape.(*physics.Mesh); ok {
		bytes, err := usage.KeptBy(func() (any, error) { return physics.NewMesh(mesh.Triangles()) })
		if err != nil {
			return err
		}
		r.figures["mesh-bytes"] = bytes
	}
	return r.time("remove", func() error {
		for _, id := range r.IDs {
			if err := r.World.RemoveBody(id); err != nil {
				return err
			}
		}
		return nil
	})
}
