package xrinput

import (
	"errors"
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

const evidenceRows = 100_000 // at most, where hands are seldom tracked

// posture is one row's poses, as the log has them.
type posture struct {
	poses [deviceCount]geom.Pose
	turns [deviceCount]turnForm
	has   [deviceCount]bool // a hand counts only while it moves: else it may be lost, or lie on a table

	moves [deviceCount]geom.Vec3 // per unit of the log's clock; 0 if unlike the move before, as a jump is
}

// evidence is what a log's first poses show of its conventions.
type evidence struct {
	perSecond float64 // of the log's clock

	rows     int
	whole    bool // they are all that the log has
	postures []posture
	still    []posture // in case that nothing moves

	forms                 [noTurn + 1]bool
	leastAngle, mostAngle float64
	steps, spins          []float64 // per unit of the log's clock, and of its time
}

// gather reads rows until it has enough postures: one for every stride of those in which a hand moves.
func (e *evidence) gather(rows stage, wanted, stride int, handless bool) error {
	var r row
	var last, lastMove [deviceCount]geom.Vec3
	var lastTime [deviceCount]float64
	for moves := 0; len(e.postures) < wanted && e.rows < evidenceRows; e.rows++ {
		if err := rows.next(&r); errors.Is(err, io.EOF) {
			e.whole = true
			break
		} else if err != nil {
			return err
		}
		p, still, moved := posture{turns: r.turns}, posture{turns: r.turns}, false
		for i := range deviceCount {
			d := r.device(i)
			if !d.Tracked || d.Pose.Position == (geom.Vec3{}) || !(d.Pose.Position.Len()+math.Sqrt(d.Pose.Rotation.Dot(d.Pose.Rotation)) < 1e12) {
				continue
			}
			moves := d.Pose.Position != last[i] && last[i] != geom.Vec3{}
			p.poses[i], p.has[i], still.has[i] = d.Pose, moves || i == headDevice, true
			if moves && r.Time > lastTime[i] && len(e.steps) < evidenceRows {
				e.steps = append(e.steps, d.Pose.Position.Dist(last[i])/(r.Time-lastTime[i]))
				move := d.Pose.Position.Sub(last[i]).Scale(1 / (r.Time - lastTime[i]))
				if move.Dist(lastMove[i]) < move.Len()/2 {
					p.moves[i] = move
				}
				lastMove[i] = move
			}
			last[i], lastTime[i] = d.Pose.Position, r.Time
			moved = moved || moves && (i != headDevice || handless)
			e.noteTurn(d, r.turns[i])
		}
		if still.poses = p.poses; len(e.still) < wanted && still.has != [deviceCount]bool{} {
			e.still = append(e.still, still)
		}
		if moved {
			if moves++; moves%stride == 1%stride {
				e.postures = append(e.postures, p)
			}
		}
	}
	if len(e.postures) == 0 {
		e.postures = e.still
	}
	return nil
}

func (e *evidence) noteTurn(d *Device, form turnForm) {
	if e.forms[form] = true; form.isAngles() {
		q := d.Pose.Rotation
		e.leastAngle, e.mostAngle = min(e.leastAngle, q.X, q.Y, q.Z), max(e.mostAngle, q.X, q.Y, q.Z)
	}
	if d.HasSpin && len(e.spins) < evidenceRows {
		e.spins = append(e.spins, d.Spin.Len())
	}
}

// reach returns the usual and the widest distance from the head to a hand, or else between the hands, or 0.
func (e *evidence) reach() (usual, widest float64, between string) {
	var reaches, spans []float64
	for _, p := range e.postures {
		for hand := range headDevice {
			if p.has[hand] && p.has[headDevice] {
				reaches = append(reaches, p.poses[hand].Position.Dist(p.poses[headDevice].Position))
			}
		}
		if p.has[Left] && p.has[Right] {
			spans = append(spans, p.poses[Left].Position.Dist(p.poses[Right].Position))
		}
	}
	if len(reaches) > 0 {
		return median(reaches), quantile(reaches, 1), "from the head"
	}
	return quantile(spans, 0.8), quantile(spans, 1), "apart"
}

// rounding returns 0.1 or 0.01 if every position is a whole number of so many
// metres, as Unity prints them by default, and else 0.
func (e *evidence) rounding(unit LengthUnit) float64 {
	const fewest = 10 // postures, or it may be chance
	for _, step := range [...]float64{0.1, 0.01} {
		isFiner := func(p posture) bool {
			return slices.ContainsFunc(p.poses[:], func(pose geom.Pose) bool {
				steps := pose.Position.Scale(1 / (step * unit.perMetre()))
				return steps.Dist(geom.V(math.Round(steps.X), math.Round(steps.Y), math.Round(steps.Z))) > 1e-4
			})
		}
		if len(e.postures) >= fewest && !slices.ContainsFunc(e.postures, isFiner) {
			return step
		}
	}
	return 0
}

func (e *evidence) hasBothHands() bool {
	return slices.ContainsFunc(e.postures, func(p posture) bool { return p.has[Left] && p.has[Right] })
}

// heights returns the median of a lone device's Y and of its Z, either of which may be up.
func (e *evidence) heights() [2]float64 {
	var ys, zs []float64
	for _, p := range e.postures {
		for i, has := range p.has {
			if has {
				ys, zs = append(ys, p.poses[i].Position.Y), append(zs, p.poses[i].Position.Z)
			}
		}
	}
	return [2]float64{median(ys), median(zs)}
}

// standsAlongY reports whether the Y of a head is a person's height, and its Z is not.
// Hands below the head look much like hands in front of it.
func (e *evidence) standsAlongY(unit LengthUnit) bool {
	y, z := e.headHeights(unit)
	return lowestEyes < y && y < highestEyes && (z <= lowestEyes || z >= highestEyes)
}

// headHeights returns the median of the head's Y and of its Z, in metres.
func (e *evidence) headHeights(unit LengthUnit) (y, z float64) {
	var ys, zs []float64
	for i := range e.postures {
		if p := &e.postures[i]; p.has[headDevice] {
			ys, zs = append(ys, p.poses[headDevice].Position.Y), append(zs, p.poses[headDevice].Position.Z)
		}
	}
	return median(ys) / unit.perMetre(), median(zs) / unit.perMetre()
}

// heldDevices reports which devices tilt as those of a person do, and so are not
// truly level by chance. A hand that never tilts while the head does is never tracked.
func (e *evidence) heldDevices(c *conventions) (held [deviceCount]bool) {
	var tilted, level, moves [deviceCount]int
	for _, postures := range [...][]posture{e.postures, e.still} {
		for n, p := range postures {
			for i, has := range p.has {
				switch {
				case !has || p.turns[i] == noTurn:
				case !isRigLevel(c.rotation(p.poses[i].Rotation, p.turns[i]).Unit()):
					tilted[i]++
				default:
					if level[i]++; n > 0 && p.poses[i].Position != postures[n-1].poses[i].Position {
						moves[i]++
					}
				}
			}
		}
	}
	for i := range held {
		held[i] = tilted[i] > moves[i] || tilted[headDevice] > moves[headDevice] && 10*moves[i] < level[i]
	}
	return held
}
