package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// PairInput describes one moment of a two-handed hold. The primary hand comes first.
//
// It is not promised, and may change in any release.
type PairInput struct {
	Hands       [2]geom.Pose
	Attachments [2]Attachment
	Pivot       Pivot
	// Scale is the body's scale so far. It follows the distance between the hands, from LeastScale to
	// MostScale. A MostScale of 0 keeps it fixed.
	Scale, LeastScale, MostScale float64
}

// Pair turns a body with two hands. Make one with [NewPair].
//
// Each wrist alone would give the body a rotation. Their mean W is swung the
// shortest way until the grips' line lies along the hands':
//
//	R = swing(W·(a₂ − a₁) → h₂ − h₁)·W
//
// That depends on the hands' poses alone, so nothing drifts, and it turns with a
// rigid pair, so nothing flips. It has no limit where the swing is 180° or the
// hands meet. Near there the body goes on from its last rotation instead, and
// what that leaves between it and R eases out afterwards.
//
// It is not promised, and may change in any release.
type Pair struct {
	Rotation geom.Quat // the last result
	Wrists   geom.Quat // the last W
	Twist    geom.Quat // from the first wrist's rotation to the second's, with its sign kept
	Error    geom.Quat // from R to the result, in the body's axes
	Span     geom.Vec3 // the last h₂ − h₁
	Rule     PairRule
}

// PairRule says which rule turned the body at the last solve.
//
// It is not promised, and may change in any release.
type PairRule uint8

// The rules.
const (
	ByLine       PairRule = iota // the formula of [Pair]
	ByWrists                     // W alone, since the grips are too close to make a line
	ByContinuity                 // the hands' motion since the solve before
)

// NewPair starts a hold whose attachments both agree with the body's rotation.
func NewPair(first, second geom.Pose, body geom.Quat) Pair {
	return Pair{Rotation: body, Wrists: body, Twist: geom.Identity(), Error: geom.Identity(), Span: second.Position.Sub(first.Position)}
}

// Solve returns the body's pose and scale, some seconds after the last call.
func (p *Pair) Solve(in *PairInput, seconds float64) (geom.Pose, float64) {
	const cosWidest = -0.8661 // the cosine of the widest swing, just over 150°
	a := in.Attachments[0].Anchor.Position
	b := in.Attachments[1].Anchor.Position
	span := in.Hands[1].Position.Sub(in.Hands[0].Position)
	gripSpan := b.Sub(a)
	wrists, next := p.meanWrist(in)
	turn := wrists.Mul(p.Wrists.Inverse())
	before := turn.Rotate(p.Span)
	gripLine := wrists.Rotate(gripSpan)
	apart := staysApart(before, span)
	hasLine := gripSpan.Len()*max(in.Scale, in.MostScale) >= MinSpan

	rule, wanted := ByContinuity, wrists
	switch {
	case next != wrists:
	case !hasLine:
		rule = ByWrists
	case apart && gripLine.Dot(span) >= cosWidest*math.Sqrt(gripLine.LenSq()*span.LenSq()):
		rule = ByLine
		wanted = shortestArc(gripLine, span).Mul(wrists)
	}
	if rule == p.Rule && rule != ByContinuity {
		p.Error = decayError(p.Error, seconds)
		p.Rotation = wanted.Mul(p.Error).Unit()
	} else {
		if apart && hasLine {
			turn = shortestArc(before, span).Mul(turn)
		}
		p.Rotation = turn.Mul(p.Rotation).Unit()
		p.Error = wanted.Inverse().Mul(p.Rotation)
	}
	p.Wrists = next
	p.Span = span
	p.Rule = rule

	scale, hand := in.Scale, in.Hands[0].Position
	if in.MostScale > 0 && gripSpan.Len()*in.MostScale >= MinSpan {
		scale = geom.Clamp(span.Len()/gripSpan.Len(), in.LeastScale, in.MostScale)
	}
	if in.Pivot == PivotMidpoint {
		hand = hand.AddScaled(span, 0.5)
		a = a.AddScaled(gripSpan, 0.5)
	}
	return geom.Pose{Position: hand.AddScaled(p.Rotation.Rotate(a), -scale), Rotation: p.Rotation}, scale
}

// meanWrist returns the rotation half way between those that the two wrists would give the body,
// going the same way round as last time. Once the wrists are over 270° apart the other way is far
// shorter, so next is the mean to go on from.
func (p *Pair) meanWrist(in *PairInput) (wrists, next geom.Quat) {
	const cosHalfWidest = -math.Sqrt2 / 2
	first := in.Hands[0].Rotation.Mul(in.Attachments[0].Anchor.Rotation.Inverse())
	twist := first.Inverse().Mul(in.Hands[1].Rotation).Mul(in.Attachments[1].Anchor.Rotation.Inverse())
	if twist.Dot(p.Twist) < 0 {
		twist = negatedQuat(twist)
	}
	p.Twist = twist
	wrists = first.Mul(halfRotation(twist))
	if twist.W >= cosHalfWidest {
		return wrists, wrists
	}
	p.Twist = negatedQuat(twist)
	return wrists, first.Mul(halfRotation(p.Twist))
}

func negatedQuat(q geom.Quat) geom.Quat { return geom.Quat{X: -q.X, Y: -q.Y, Z: -q.Z, W: -q.W} }

func halfRotation(q geom.Quat) geom.Quat {
	q.W++
	return q.Unit()
}

// shortestArc is the shortest turn between two directions, without trigonometry.
func shortestArc(from, to geom.Vec3) geom.Quat {
	axis := from.Cross(to)
	return geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: math.Sqrt(from.LenSq()*to.LenSq()) + from.Dot(to)}.Unit()
}

// staysApart reports whether the hands stayed MinSpan apart as the vector between them went from
// one value to another. Fast hands can pass through each other between two frames.
func staysApart(from, to geom.Vec3) bool {
	const rounding = 1e-12
	if change := to.Sub(from); change.LenSq() > 0 {
		from = from.AddScaled(change, geom.Clamp(-from.Dot(change)/change.LenSq(), 0, 1))
	}
	return from.LenSq() >= MinSpan*MinSpan-rounding
}

// decayError shrinks a rotation towards none: at 90° a second while it is large, and then more
// gently.
func decayError(q geom.Quat, seconds float64) geom.Quat {
	const (
		rate             = 8 // 1/s
		slowest, fastest = 0.05, math.Pi / 2
	)
	if q == geom.Identity() {
		return q
	}
	turn := q.RotationVector()
	angle := turn.Len()
	remaining := angle - geom.Mul(seconds, geom.Clamp(rate*angle, slowest, fastest))
	if remaining <= 0 {
		return geom.Identity()
	}
	return geom.QuatFromRotationVector(turn.Scale(remaining / angle))
}
