package scenarios

import (
	"errors"
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// network is the authority for a run's players who have a net.
type network struct {
	authority *replica.Authority
	warnings  []string
}

// link is the connection of one of those players.
type link struct {
	*replica.Link
	peer        *replica.Peer
	client      *replica.Client
	conditions  replica.Conditions
	changesMade int               // how many of the script's changes have been made
	ids         map[uint32]uint32 // the id that the script gave each request, by the id that the client gave it
}

// arrivals are the inputs that have come over a seekable run's links, so that a rerun needs no links.
// The network has two turns in each step, and a nil input marks the end of each.
type arrivals struct{ inputs [][]byte }

// servedRun is the [replica.Game] of a run's authority. The authority never steps it, since the run steps itself.
type servedRun struct{ run *Run }

func (s servedRun) Sim() *heft.Sim { return s.run.sim }
func (s servedRun) Step() error    { return errors.ErrUnsupported }

func (s servedRun) Apply(in *replica.Input) (claim.PlayerID, error) {
	id, err := s.run.apply(in)
	if err == nil && s.run.arrivals != nil {
		data, err := in.AppendBinary(nil)
		s.run.fail(err)
		s.run.keepArrival(data)
	}
	return id, err
}

func (r *Run) keepArrival(input []byte) {
	if r.arrivals != nil {
		r.arrivals.inputs = append(r.arrivals.inputs, input)
		r.arrivalsUsed++
	}
}

// startNetwork makes the authority. It lifts the limits on where players are, since a scenario may put them anywhere.
func (r *Run) startNetwork() error {
	anywhere := math.Inf(1)
	authority, err := replica.NewAuthority(servedRun{r}, replica.Config{Arm: anywhere, Roam: anywhere, Speed: anywhere})
	if err != nil {
		return r.scenario.place.Errorf("%w", err)
	}
	r.network = &network{authority: authority}
	return nil
}

// connect gives a player who has just joined their link, if they have one and this is no rerun.
func (a *actor) connect(r *Run) error {
	if a.net == nil || r.network == nil {
		return nil
	}
	peer, err := r.network.authority.Adopt(a.id)
	if err != nil {
		return err
	}
	client := replica.NewClient(replica.ClientConfig{})
	a.link = &link{peer: peer, client: client, conditions: a.net.Conditions, ids: map[uint32]uint32{}}
	a.link.Link = replica.NewLink(peer, client, a.net.Conditions, a.net.seed)
	return nil
}

func (a *actor) disconnect() {
	if a.link != nil {
		a.link.peer.Close()
		a.link = nil
	}
}

// networkTurn lets the network do its part before or after the Sim's step. A rerun is instead given the inputs that this led to.
func (r *Run) networkTurn(part func(*Run)) {
	switch {
	case r.network != nil:
		part(r)
		r.keepArrival(nil)
	case r.arrivals != nil:
		for ; r.arrivals.inputs[r.arrivalsUsed] != nil; r.arrivalsUsed++ {
			var in replica.Input
			r.fail(in.UnmarshalBinary(r.arrivals.inputs[r.arrivalsUsed]))
			_, err := r.apply(&in)
			r.fail(err)
		}
		r.arrivalsUsed++
	}
}

// exchange moves the packets, and drops a player whom a server would drop.
func (r *Run) exchange() {
	for _, a := range r.actors {
		l := a.link
		if l == nil {
			continue
		}
		for ; l.changesMade < len(a.net.changes) && r.scenario.stepAt(a.net.changes[l.changesMade].time) <= r.sim.Steps(); l.changesMade++ {
			l.conditions = a.net.changes[l.changesMade].Conditions
			r.inputsEnd = max(r.inputsEnd, r.sim.Time())
		}
		conditions := l.conditions
		if !l.client.Ready() && conditions.Loss < 1 { // Otherwise luck would decide when a script can start.
			conditions.Loss = 0
		}
		l.SetConditions(conditions)
		if cause := l.Exchange(r.sim.Time()); cause != nil {
			warning := a.place.Errorf("%q is disconnected at %.2f s: %w", a.def.Name, r.sim.Time(), cause)
			r.network.warnings = append(r.network.warnings, warning.Error())
			a.disconnect()
			_, err := servedRun{r}.Apply(&replica.Input{Kind: replica.Leave, Player: a.id})
			r.fail(err)
		}
	}
}

func (r *Run) serveStep() { r.network.authority.Stepped() }

// In a rerun, a player with a net has no link, and what they send goes nowhere.

func (a *actor) sendFrame(r *Run, frame *xrinput.Frame) error {
	switch {
	case a.net == nil:
		return r.sim.Feed(a.id, frame)
	case a.link != nil:
		return a.link.client.Feed(frame)
	}
	return nil
}

func (a *actor) sendHandRequest(r *Run, q hands.Request) error {
	switch {
	case a.net == nil:
		return r.sim.Request(q)
	case a.link != nil:
		id, err := a.link.client.Request(q)
		a.link.ids[id] = q.ID
		return err
	}
	return nil
}

func (a *actor) sendPropRequest(r *Run, q interact.Request) error {
	switch {
	case a.net == nil:
		return r.sim.Interaction().Request(q)
	case a.link != nil:
		id, err := a.link.client.RequestProp(q)
		a.link.ids[id|replica.RemoteBit] = q.ID
		return err
	}
	return nil
}

// sendControl sends a control. Those that only a host may give go straight to the Sim.
func (a *actor) sendControl(r *Run, in interact.Control, time float64) error {
	in.Player = a.id
	in.Time = time
	switch {
	case a.net == nil || in.Kind == interact.Down || in.Kind == interact.Revive || in.Kind == interact.Quit:
		return r.sim.Interaction().Control(in)
	case a.link != nil:
		return a.link.client.Control(in)
	}
	return nil
}

// requestID returns the id that an event's request would have had without a link.
func (r *Run) requestID(e *event.Event) uint32 {
	if e.Request == 0 {
		return 0
	}
	if a := r.actorOf(e.Player); a != nil && a.link != nil && a.link.ids[e.Request] != 0 {
		return a.link.ids[e.Request]
	}
	return e.Request &^ replica.RemoteBit
}
