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

// releases keeps a Release for each of a run's throws and drops, and adds the hand's samples that follow it.
type releases struct {
	open    []openRelease
	samples []grip.Sample
}

// openRelease is one that is still collecting samples.
type openRelease struct {
	*Release
	holder    claim.Holder
	body      physics.BodyID
	at        float64     // the time of the frame that opened the hand
	latest    float64     // the time of the last sample that it has
	anchor    grip.Sample // a sample from before the release, which a jump or a teleport takes out of the hand's history
	described bool        // an event has been given it
}

// note is the Sim's hook for a release. Its arguments are valid only during the call, so it copies them.
func (rs *releases) note(holder claim.Holder, body physics.BodyID, r *grip.Release, p *grip.Profile) {
	kept := &Release{Release: *r, Profile: *p}
	kept.Targets = slices.Clone(r.Targets)
	kept.Profile.GainCurve = slices.Clone(p.GainCurve)
	if r.Parting != nil {
		kept.Parting = new(*r.Parting)
	}
	rs.samples = r.Hand.Samples(rs.samples[:0])
	if len(rs.samples) > 0 {
		at := rs.samples[len(rs.samples)-1].Time
		anchor := rs.samples[max(len(rs.samples)-2, 0)]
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
				o.After = append(o.After, s)
				o.latest = s.Time
			}
		}
	}
	rs.open = slices.DeleteFunc(rs.open, func(o openRelease) bool { return r.sim.Time() > o.at+grip.CentredReach })
}
