package scenarios

import (
	"math"

	"github.com/heftsim/heft/replica"
)

// linkSettings describe the simulated link that a player is behind.
type linkSettings struct {
	replica.Conditions
	seed    uint64
	changes []linkChange // in order of time
}

type linkChange struct {
	time float64
	replica.Conditions
}

const maxLatency = 5 // seconds

var linkKeys = []key{
	{"latency", between(0, maxLatency), nil, "Seconds, one way. At first 0."},
	{"jitter", between(0, maxLatency), nil, "Give or take up to so many seconds, which reorders packets. At first 0."},
	{"loss", aFraction, nil, "The fraction of packets, each way, that never arrive. At first 0."},
	{"duplication", aFraction, nil, "The fraction that arrive twice. At first 0."},
}

var netForm = newForm("net", "a net", linkKeys, []key{
	{"seed", integer(0, math.MaxInt32), nil, "Settles every packet's fate. By default the player's number."},
})

func (r *reader) readNet(n *node) *linkSettings {
	if n == nil {
		return nil
	}
	if !n.IsMapping() {
		n.Want("a mapping such as {latency: 0.1, jitter: 0.02, loss: 0.1}")
	}
	f := netForm.open(n)
	seed := f.numberOr("seed", float64(len(r.players)+1))
	return &linkSettings{Conditions: readConditions(f, replica.Conditions{}), seed: uint64(seed)}
}

// readConditions returns a link's conditions with the changes that a mapping gives.
func readConditions(f fields, c replica.Conditions) replica.Conditions {
	// A number that is too large is probably in milliseconds or per cent, so the message gives the unit.
	read := func(name string, value *float64, unit string) {
		if _, high := f.declared(name).rule.bounds(); f.Get(name).Number(0) > high {
			f.Get(name).Want(unit)
		}
		*value = f.numberOr(name, *value)
	}
	const inSeconds, asFraction = "in seconds, such as 0.1, and at most 5", "a fraction, such as 0.1 for 10%"
	read("latency", &c.Latency, inSeconds)
	read("jitter", &c.Jitter, inSeconds)
	read("loss", &c.Loss, asFraction)
	read("duplication", &c.Duplication, asFraction)
	return c
}

// readLinkChange reads an entry of a player's script that changes their link. What it leaves out stays as it is.
func (r *reader) readLinkChange(f fields, p *player) {
	if p.net == nil {
		f.Failf(`"do: net" is only for a player who has the key "net"`)
		return
	}
	last := linkChange{Conditions: p.net.Conditions}
	if count := len(p.net.changes); count > 0 {
		last = p.net.changes[count-1]
	}
	time := r.timeInRun(f.Get("t"))
	if time < last.time {
		f.Failf("the link changes at %v s, after a change at %v s: put them in order", time, last.time)
	}
	p.net.changes = append(p.net.changes, linkChange{time, readConditions(f, last.Conditions)})
}
