package server

import (
	"fmt"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
)

// dump is what the debug route shows of a room.
type dump struct {
	Room    string       `json:"room"`
	Time    float64      `json:"t"`
	Steps   uint64       `json:"steps"`
	Hash    string       `json:"hash"`
	Claims  []claimDump  `json:"claims"`
	Clients []clientDump `json:"clients"`
}

type claimDump struct {
	Body        string   `json:"body"`
	HeldBy      []string `json:"held_by,omitempty"`
	ReservedFor string   `json:"reserved_for,omitempty"` // a mechanic
}

type clientDump struct {
	Player    string         `json:"player"`
	Watching  bool           `json:"watching"`
	Transport transport      `json:"transport"`
	Address   string         `json:"address"`
	Stats     map[string]any `json:"stats"`
	Answers   []answerDump   `json:"answers"`
}

type answerDump struct {
	Time    float64      `json:"t"`
	Request uint32       `json:"request"`
	Body    string       `json:"body,omitempty"`
	Granted bool         `json:"granted"`
	Reason  event.Reason `json:"reason,omitempty"`
}

func (r *room) dump() dump {
	sim := r.Game.Sim()
	d := dump{Room: r.name, Time: sim.Time(), Steps: sim.Steps(), Hash: fmt.Sprintf("%016x", sim.Hash()), Claims: []claimDump{}, Clients: []clientDump{}}
	var holders []claim.Holder
	for _, id := range sim.World().Bodies(nil) {
		reservation, reserved := sim.Reservation(id)
		holders = sim.Holders(holders[:0], id)
		if len(holders) == 0 && !reserved {
			continue
		}
		c := claimDump{Body: r.bodyName(id), ReservedFor: reservation.Driver}
		for _, h := range holders {
			c.HeldBy = append(c.HeldBy, sim.PlayerLabel(h.Player).Name+"/"+h.Hand.String())
		}
		d.Claims = append(d.Claims, c)
	}
	for _, o := range r.occupants {
		d.Clients = append(d.Clients, r.dumpClient(o))
	}
	return d
}

func (r *room) dumpClient(o *occupant) clientDump {
	s := o.peer.Stats()
	c := clientDump{Player: o.name, Watching: o.Watch, Transport: o.transport, Address: o.address, Answers: []answerDump{}, Stats: map[string]any{
		"packets_in": s.PacketsIn, "packets_out": s.PacketsOut, "bytes_in": s.BytesIn, "bytes_out": s.BytesOut,
		"frames": s.Frames, "late": s.Late, "implausible": s.Implausible, "vetoed": s.Vetoed,
		"requests": s.Requests, "refused": s.Refused, "rate_limited": s.RateLimited,
		"resent": s.Resent, "round_trip": s.RoundTrip, "backlog": s.Backlog,
	}}
	for _, a := range o.peer.Answers(nil) {
		c.Answers = append(c.Answers, answerDump{a.Time, a.Request, r.bodyName(a.Body), a.Reason == "", a.Reason})
	}
	return c
}

// bodyName falls back on the id, for a body that has no name or has gone.
func (r *room) bodyName(id physics.BodyID) string {
	if name := r.Game.Sim().BodyLabel(id).Name; name != "" || id == (physics.BodyID{}) {
		return name
	}
	return fmt.Sprintf("#%d.%d", id.Index, id.Generation)
}
