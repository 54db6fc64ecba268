package scenarios

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/replica"
)

// View is what a player with a net sees. Its bodies have no StuckIn and no Draw.
type View struct {
	Bodies map[string]Body `json:"bodies"`
}

// views returns the views of the players who are connected now.
func (r *Run) views() map[string]View {
	views := map[string]View{}
	for _, a := range r.actors {
		if a.link != nil {
			views[a.def.Name] = a.view(r)
		}
	}
	return views
}

func (a *actor) view(r *Run) View {
	view := View{Bodies: map[string]Body{}}
	if a.link == nil {
		return view
	}
	client := a.link.client
	for _, seen := range client.Bodies(nil) {
		if seen.Owner != (claim.PlayerID{}) || seen.Name == "" || seen.Name == floorName && r.scenario.hasFloor {
			continue
		}
		state, _ := client.Sim().World().Body(seen.ID) // The client has just listed it.
		b := Body{
			Position: seen.Pose.Position.Array(), Rotation: seen.Pose.Rotation.Array(), Velocity: seen.Velocity.Array(), Spin: seen.Spin.Array(),
			Scale: seen.Scale, Mass: state.Mass, Asleep: seen.Asleep && len(seen.Holders) == 0, HeldBy: []string{}, DockedTo: client.BodyName(seen.DockedTo),
		}
		for _, holder := range seen.Holders {
			b.HeldBy = append(b.HeldBy, client.PlayerName(holder.Player)+"/"+holder.Hand.String())
		}
		if seen.Handle {
			b.Value, b.SecondValue = seen.HandleKind.JSONValues(seen.Values)
		}
		if seen.Health > 0 {
			b.Health = new(seen.Health)
		}
		view.Bodies[seen.Name] = b
	}
	return view
}

// linksHaveSettled reports whether nothing is on its way over any link, and every player sees the world as it is.
// The world must be at rest.
func (r *Run) linksHaveSettled() bool {
	if r.network == nil {
		return true
	}
	bodies := r.sim.World().Bodies(nil)
	return !slices.ContainsFunc(r.actors, func(a *actor) bool {
		if a.link == nil {
			return false
		}
		seen := a.link.client.Bodies(nil)
		return !a.link.client.Settled() || len(seen) != len(bodies) || slices.ContainsFunc(seen, r.isStale)
	})
}

// isStale reports whether a client shows a body differently from how the authority has it.
func (r *Run) isStale(seen replica.Body) bool {
	const near = 0.001 // m and rad, which is over the error of the wire format
	state, err := r.sim.World().Body(seen.ID)
	return err != nil || seen.Pose.Position.Dist(state.Pose.Position) > near || seen.Pose.Rotation.Angle(state.Pose.Rotation) > 2*near ||
		state.Asleep && !seen.Asleep || !slices.Equal(seen.Holders, r.sim.Holders(nil, seen.ID))
}

// DescribeSeen names the ids in an event that a client has had, as a run's results would.
// It is not promised, and may change in any release.
func DescribeSeen(client *replica.Client, e *event.Event) Event {
	return e.Record(client.EventNames())
}
