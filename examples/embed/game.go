package main

import (
	_ "embed"
	"errors"
	"log/slog"
	"strings"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

//go:embed range.yaml
var level string

// game is the level's room, with one rule added between steps. Each room has its own, so it needs no lock.
type game struct{ *scenarios.Room }

func newGame() (game, error) {
	scene, err := scenarios.Parse(strings.NewReader(level), "range.yaml")
	if err != nil {
		return game{}, err
	}
	room, err := scene.Room(scenarios.Options{NewSim: newSim})
	return game{room}, err
}

// Step puts a new ball on the post when the last has landed.
func (g game) Step() error {
	err := g.Room.Step()
	for _, e := range g.Sim().Events() {
		if e.Type == event.ObjectLanded && g.Sim().BodyLabel(e.Body).Name == "ball" {
			slog.Info("landed", "metres", e.Distance)
			err = errors.Join(err, g.Sim().RemoveBody(e.Body), g.addBall())
		}
	}
	return err
}

func (g game) addBall() error {
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.05})
	ball.Name = "ball"
	ball.Position = geom.V(0, 1.05, -0.5)
	ball.Grabbable = true
	_, err := g.Sim().AddBody(ball)
	return err
}
