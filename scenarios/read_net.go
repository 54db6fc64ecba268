package scenarios

import (
	"math"

	"github.com/heftsim/heft/replica"
)

// net is the simulated link that a player is behind.
type net struct {
	replica.Conditions
	seed    uint64
	changes []netChange // in order of time
}

type netChange struct {
	time float64
	replica.Conditions
}

var conditionKeys = []string{"latency", "jitter", "loss", "duplication"}

func (r *reader) readNet(n *node) *net {
	if n == nil {
		return nil
	}
	if !n.IsMapping() {
		n.Want("a mapping such as {latency: 0.1, jitter: 0.02, loss: 0.1}")
	}
	n.Keys(append([]string{"seed"}, conditionKeys...)...)
	seed := n.Get("seed").Int(len(r.players)+1, 0, math.MaxInt32)
	return &net{Conditions: readConditions(n, replica.Conditions{}), seed: uint64(seed)}
}

func readConditions(n *node, c replica.Conditions) replica.Conditions {
	seconds := func(n *node, fallback float64) float64 {
		const longest = 5
		if n.Number(0) > longest {
			n.Want("in seconds, such as 0.1, and at most 5")
		}
		return n.Between(fallback, 0, longest)
	}
	part := func(n *node, fallback float64) float64 {
		if n.Number(0) > 1 {
			n.Want("a fraction, such as 0.1 for 10%")
		}
		return n.Between(fallback, 0, 1)
	}
	c.Latency, c.Jitter = seconds(n.Get("latency"), c.Latency), seconds(n.Get("jitter"), c.Jitter)
	c.Loss, c.Duplication = part(n.Get("loss"), c.Loss), part(n.Get("duplication"), c.Duplication)
	return c
}

// readNetChange reads an entry of a player's script that changes their link. What it leaves out stays.
func (r *reader) readNetChange(n *node, p *player) {
	if p.net == nil {
		n.Failf("\"do: net\" is only for a player who has the key \"net\"")
		return
	}
	n.Keys(append([]string{"t", "do"}, conditionKeys...)...)
	last := netChange{Conditions: p.net.Conditions}
	if count := len(p.net.changes); count > 0 {
		last = p.net.changes[count-1]
	}
	time := r.timeInRun(n.Need("t", "an entry of a script"))
	if time < last.time {
		n.Failf("the link changes at %v s, after a change at %v s: put them in order", time, last.time)
	}
	p.net.changes = append(p.net.changes, netChange{time, readConditions(n, last.Conditions)})
}

// viewOf returns what finds a body's state: the authority's or, if a player is named, as they see it.
func (r *reader) viewOf(n *node) func(*Run, string) (Body, bool) {
	seer := n.Get("seen_by")
	name := r.playerNames.refer(seer)
	if !seer.OK() {
		return (*Run).bodyState
	}
	if r.players[r.playerNames.index[name]].net == nil {
		seer.Failf("%q has no \"net\", and so no view of their own", name)
	}
	n.Refuse("is not part of a player's view", "stuck_in", "draw")
	return func(run *Run, body string) (Body, bool) {
		state, found := run.actorNamed(name).view(run).Bodies[body]
		return state, found
	}
}
