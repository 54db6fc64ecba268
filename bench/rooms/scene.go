package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"sync/atomic"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server"
)

const (
	bodies = 64
	movers = 16
)

// counters sums steps and awake bodies over all rooms, to show that the scene is as busy as it is meant to be.
type counters struct{ steps, awake atomic.Int64 }

// busyGame keeps some bodies tumbling, bouncing and colliding in front of the players. The rest sleep behind them.
type busyGame struct {
	replica.Game
	counters *counters
	movers   []physics.BodyID
	random   *rand.Rand
}

func (c *counters) open(string) (server.Room, error) {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		return server.Room{}, err
	}
	floor := heft.NewBodyDef(physics.Plane{})
	floor.Name, floor.Motion = "floor", physics.Static
	_, err = sim.AddBody(floor)

	j := &busyGame{Game: replica.NewGame(sim), counters: c, random: rand.New(rand.NewPCG(1, 2))}
	shapes := []physics.Shape{physics.Box{Size: geom.V(0.2, 0.2, 0.2)}, physics.Sphere{Radius: 0.1}}
	for i := range bodies {
		def := heft.NewBodyDef(shapes[i%2])
		def.Name = fmt.Sprint("body-", i)
		def.Grabbable = true
		def.Position = geom.V(float64(i%8)*0.4-1.4, 0.1, 3+float64(i/8)*0.4)
		if i < movers {
			def.Position = home(i)
		}
		id, failure := sim.AddBody(def)
		if err = errors.Join(err, failure); i < movers {
			j.movers = append(j.movers, id)
		}
	}
	return server.Room{Game: j}, err
}

func home(mover int) geom.Vec3 {
	return geom.V(float64(mover%4)*0.5-0.75, 0.1, -3+float64(mover/4)*0.5)
}

// Step tosses each mover towards its home every 80 steps, which is too soon for it to fall asleep.
func (g *busyGame) Step() error {
	world := g.Sim().World()
	if step := int(g.Sim().Steps()); step%5 == 0 {
		i := step / 5 % movers
		body, err := world.Body(g.movers[i])
		if err != nil {
			return err
		}
		velocity := home(i).Sub(body.Pose.Position).Add(g.randomVector(0.5)).Add(geom.V(0, 3, 0))
		if err := world.SetVelocity(g.movers[i], velocity, g.randomVector(5)); err != nil {
			return err
		}
	}
	g.counters.steps.Add(1)
	g.counters.awake.Add(int64(world.AwakeCount()))
	return g.Game.Step()
}

func (g *busyGame) randomVector(size float64) geom.Vec3 {
	return geom.V(g.random.Float64()*2-1, g.random.Float64()*2-1, g.random.Float64()*2-1).Scale(size)
}
