package scenarios

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// Release is a copy of what decided a tracked hand's throw or drop.
type Release = event.Release

// releases keeps them for a run's events, and adds the samples that follow each.
type releases struct {
	open    []openRelease
	samples []grip.Sample
}

type openRelease struct {
	*Release
	holder    claim.Holder
	body      physics.BodyID
	at        float64     // the time of the frame that opened the hand
	latest    float64     // and of the last sample that it has
	anchor    grip.Sample // a history has this until a jump or a teleport
	described bool
}

func (rs *releases) note(holder claim.Holder, body physics.BodyID, r *grip.Release, p *grip.Profile) {
	kept := &Release{*r, *p}
	kept.Targets, kept.Profile.GainCurve = slices.Clone(r.Targets), slices.Clone(p.GainCurve)
	if r.Parting != nil {
		kept.Parting = new(*r.Parting)
	}
	if rs.samples = r.Hand.Samples(rs.samples[:0]); len(rs.samples) > 0 {
		at, anchor := rs.samples[len(rs.samples)-1].Time, rs.samples[max(len(rs.samples)-2, 0)]
		rs.open = append(rs.open, openRelease{Release: kept, holder: holder, body: body, at: at, latest: at, anchor: anchor})
	}
}

// of returns the release that an event of the last step reports, if any.
func (rs *releases) of(e *event.Event) *Release {
	if e.Type != event.ObjectThrown && e.Type != event.ObjectDropped || e.Forced {
		return nil
	}
	for i := range rs.open {
		if o := &rs.open[i]; !o.described && o.body == e.Body && o.holder == (claim.Holder{Player: e.Player, Hand: e.Hand}) {
			o.described = true
			return o.Release
		}
	}
	return nil
}

// followReleases adds each hand's new samples, until there are enough or its tracking breaks.
func (r *Run) followReleases() {
	rs := &r.releases
	for i := range rs.open {
		o := &rs.open[i]
		history := r.sim.History(o.holder)
		rs.samples = history.Samples(rs.samples[:0])
		if !slices.Contains(rs.samples, o.anchor) {
			continue
		}
		for _, s := range rs.samples {
			if s.Time > o.latest && s.Time <= o.at+grip.CentredReach {
				o.After, o.latest = append(o.After, s), s.Time
			}
		}
	}
	rs.open = slices.DeleteFunc(rs.open, func(o openRelease) bool { return r.sim.Time() > o.at+grip.CentredReach })
}
