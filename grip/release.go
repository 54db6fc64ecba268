package grip

import "github.com/heftsim/heft/geom"

// ThrowSpeed is the least speed, in m/s, of a throw. A slower release is a drop,
// which no gain, lead or aim assist changes.
const ThrowSpeed = 0.5

// Release is everything that decides a throw, except the [Profile]. A tool can keep
// one, and ask what any other estimator or setting would have given the same body.
type Release struct {
	// Hand has the samples of the last hand to open, up to that frame.
	Hand History
	// Centre is the body's centre of mass, and Offset runs from the hand to it.
	Centre, Offset geom.Vec3
	// Gravity is for the lead and the aim assist, and Targets are what that may aim at.
	Gravity geom.Vec3
	Targets []geom.Vec3
	// Parting is set if a second hand opened just before, and so shares in the throw.
	Parting *Parting
	// After has the hand's next samples. Only [Centred] looks at them.
	After []Sample
}

// Launch is the start of a flight: where the centre of mass is at the release, and how it moves.
type Launch struct {
	Centre geom.Vec3
	Motion
}

// Launch returns the flight that a profile gives the body, within the caps of
// [Motion.Throw]. Where [Centred] lacks samples, [Heft] stands in for it.
func (r *Release) Launch(p *Profile) Launch {
	lead, shift, turn := r.Hand.rewind(p.Lead)
	offset := turn.Rotate(r.Offset)
	alone := r.handMotion(p.Estimator, lead).Throw(offset)
	l := Launch{r.Centre, alone}
	if r.Parting != nil {
		extra := r.Parting.extra(p)
		l.Motion = Motion{l.Velocity.Add(extra.Velocity), l.Spin.Add(extra.Spin)}
	}
	if speed := l.Velocity.Len(); speed >= ThrowSpeed-instant {
		gain := p.gainAt(speed)
		l.Velocity = l.Velocity.Scale(gain)
		if lead > 0 {
			then := r.Centre.Sub(r.Offset).Add(shift).Add(offset)
			flown := alone.Velocity.Scale(gain).ClampLen(MaxSpeed).AddScaled(r.Gravity, lead*0.5)
			l.Centre = then.AddScaled(flown, lead)
			l.Velocity = l.Velocity.AddScaled(r.Gravity, lead)
		}
		l.Velocity = p.assist(l.Velocity, l.Centre, r.Gravity, r.Targets)
	}
	l.Motion = l.Throw(geom.Vec3{})
	return l
}

func (r *Release) handMotion(e Estimator, lead float64) Motion {
	if e == Centred && r.Hand.count > 0 {
		if m, ok := CentredFit(append(r.Hand.Samples(nil), r.After...), r.Hand.back(0).Time-lead); ok {
			return m
		}
	}
	return e.Estimate(&r.Hand, lead)
}

// Parting is the moment at which one of two hands on a body opened.
type Parting struct {
	Hands   [2]History   // the primary one first
	Offsets [2]geom.Vec3 // from each to the centre of mass
	Pivot   Pivot
	Stays   uint8 // the hand that held on
}

// extra returns the motion that the two hands together gave the body, less what the hand that held on would have given it alone.
func (t *Parting) extra(p *Profile) Motion {
	var motions [2]Motion
	var places [2]geom.Vec3 // from the centre of mass, as it was at the parting
	for i := range t.Hands {
		lead, shift, _ := t.Hands[i].rewind(p.Lead)
		motions[i] = p.Estimator.Estimate(&t.Hands[i], lead)
		places[i] = shift.Sub(t.Offsets[i])
	}
	span, turn := places[1].Sub(places[0]), geom.Identity()
	if p.Lead > 0 && span.LenSq() >= MinSpan*MinSpan {
		turn = geom.QuatBetween(t.Offsets[0].Sub(t.Offsets[1]), span)
	}
	both := pairMotion(motions[0], motions[1], span, t.Pivot).Throw(turn.Rotate(t.Offsets[0]))
	alone := motions[t.Stays].Throw(turn.Rotate(t.Offsets[t.Stays]))
	return Motion{both.Velocity.Sub(alone.Velocity), both.Spin.Sub(alone.Spin)}
}

// Turn turns the parting along with a player who teleports.
func (t *Parting) Turn(by geom.Quat) {
	for i := range t.Hands {
		t.Hands[i].Carry(geom.At(geom.Vec3{}), geom.Pose{Rotation: by})
		t.Offsets[i] = by.Rotate(t.Offsets[i])
	}
}
