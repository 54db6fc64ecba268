package main

// A driver first prints a line with its engine's name and version. It then answers
// trials until its input ends. A trial is one line, and one more for each body:
//
//	rate gravity×3 frames stepsPerFrame bodies
//	shape size×3 dynamic position×3 velocity×3 spin×3 friction restitution density
//
// A shape and its size are "box x y z" with full sides, "sphere radius 0 0" or
// "capsule radius length 0". Bodies start unturned. The answer is a line for each
// body in each frame, and a last line with the CPU seconds that the steps took:
//
//	position×3 rotation×4 spin×3
//	seconds

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// defaultDensity is what a density of 0 means to heft.
const defaultDensity = 500

func triple(v geom.Vec3) string { return fmt.Sprint(v.X, v.Y, v.Z) }

func (t trial) encode() (string, error) {
	var text strings.Builder
	fmt.Fprintln(&text, defaults.Rate, triple(t.gravity), t.frames, t.stepsPerFrame, len(t.Bodies))
	for i, def := range t.Bodies {
		line, err := encodeBody(def)
		if err != nil {
			return "", fmt.Errorf("body %d: %w", i, err)
		}
		text.WriteString(line)
	}
	return text.String(), nil
}

// encodeBody refuses what it cannot say, or a peer would run another scene than heft.
func encodeBody(def physics.BodyDef) (string, error) {
	var name string
	var size geom.Vec3
	switch shape := def.Shape.(type) {
	case physics.Box:
		name, size = "box", shape.Size
	case physics.Sphere:
		name, size = "sphere", geom.V(shape.Radius, 0, 0)
	case physics.Capsule:
		name, size = "capsule", geom.V(shape.Radius, shape.Length, 0)
	default:
		return "", fmt.Errorf("drivers have no %T", shape)
	}
	said := newBody(def.Shape, physics.Static, def.Position)
	said.Velocity, said.Spin = def.Velocity, def.Spin
	said.Friction, said.Restitution, said.Density = def.Friction, def.Restitution, def.Density
	dynamic := 0
	if def.Motion == physics.Dynamic {
		dynamic, said.Motion = 1, physics.Dynamic
	}
	if said != def {
		return "", fmt.Errorf("drivers cannot be told all of %+v", def)
	}
	return fmt.Sprintln(name, triple(size), dynamic, triple(def.Position), triple(def.Velocity), triple(def.Spin),
		def.Friction, def.Restitution, cmp.Or(def.Density, defaultDensity)), nil
}

func (t trial) readOutcome(lines *bufio.Scanner) (outcome, error) {
	var o outcome
	for range t.frames {
		frame := make([]state, len(t.Bodies))
		for i := range frame {
			n, err := readNumbers(lines, 10)
			if err != nil {
				return outcome{}, fmt.Errorf("body %d: %w", i, err)
			}
			rotation := geom.QuatFromArray([4]float64(n[3:7])).Unit()
			frame[i] = state{geom.Pose{Position: geom.V(n[0], n[1], n[2]), Rotation: rotation}, geom.V(n[7], n[8], n[9])}
		}
		o.frames = append(o.frames, frame)
	}
	seconds, err := readNumbers(lines, 1)
	if err != nil {
		return outcome{}, fmt.Errorf("CPU time: %w", err)
	}
	o.cpu = time.Duration(seconds[0] * float64(time.Second))
	return o, nil
}

func readLine(lines *bufio.Scanner) (string, error) {
	if !lines.Scan() {
		return "", cmp.Or(lines.Err(), io.ErrUnexpectedEOF)
	}
	return lines.Text(), nil
}

func readNumbers(lines *bufio.Scanner, count int) ([]float64, error) {
	line, err := readLine(lines)
	if err != nil {
		return nil, err
	}
	words := strings.Fields(line)
	if len(words) != count {
		return nil, fmt.Errorf("%q has %d numbers, want %d", line, len(words), count)
	}
	numbers := make([]float64, count)
	for i, word := range words {
		if numbers[i], err = strconv.ParseFloat(word, 64); err != nil || !geom.IsFinite(numbers[i]) {
			return nil, fmt.Errorf("%q is not a finite number", word)
		}
	}
	return numbers, nil
}
