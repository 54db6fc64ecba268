package scenarios

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
	"github.com/heftsim/heft/xrinput"
)

// requestVerbs are the words of a player's script, by hands.Verb.
var requestVerbs = []string{"grab", "let_go", "use", "toss"}

// request is an entry of a player's script that asks something of a hand.
type request struct {
	hands.Request
	place  yamltree.Place
	target string
}

func (r *reader) readPlayerScript(list *node, p *player) {
	for _, n := range list.List() {
		do := n.Need("do", "an entry of a script").Text("")
		if do == "net" {
			r.readNetChange(n, p)
			continue
		}
		if p.def.Interaction.Desktop || do == "down" || do == "revive" {
			r.readDeed(n, p)
			continue
		}
		verb := slices.Index(requestVerbs, do)
		if verb < 0 {
			p.leave = min(p.leave, r.readLeave(n, p.join))
			continue
		}
		n.Keys("t", "do", "hand", "target", "charge")
		q := request{place: n.Place, target: r.bodyNames.refer(n.Get("target"))}
		q.Verb, q.Hand = hands.Verb(verb), xrinput.Hand(n.Get("hand").Choice(int(xrinput.Right), "left", "right"))
		q.Time, q.Charge = r.timeInRun(n.Need("t", "an entry of a script")), n.Get("charge").Between(1, 0, 1)
		if q.Verb != hands.Toss {
			n.Refuse("is only for a toss", "charge")
		}
		if q.Time < p.join {
			n.Failf("the player asks at %v s, before joining at %v s", q.Time, p.join)
		}
		p.requests = append(p.requests, q)
	}
	p.orderDeeds()
	slices.SortStableFunc(p.requests, func(a, b request) int { return cmp.Compare(a.Time, b.Time) })
}

// ask sends the requests that fall in the step ahead. Their ids count from 1.
func (a *actor) ask(r *Run) error {
	for ; a.asked < len(a.requests) && a.requests[a.asked].Time <= r.endOfStep()+instant; a.asked++ {
		q := a.requests[a.asked]
		q.ID, q.Player, q.Body = uint32(a.asked+1), a.id, r.firstIDs[q.target]
		if err := a.sendHandRequest(r, q.Request); err != nil {
			return q.place.Errorf("%w", err)
		}
	}
	return nil
}

func texts(n *node) (all []string) {
	for _, word := range words(n) {
		all = append(all, word.Text(""))
	}
	return all
}
