package scenarios

import (
	"slices"

	"github.com/heftsim/heft/interact"
)

// expectInteraction adds the conditions on the fields of events about props and carried things.
func (r *reader) expectInteraction(n *node, within float64, cs *conditions[Event]) {
	r.playerNames.refer(n.Get("to"))
	word(n.Get("state"), interact.Awake, interact.Active, interact.Paused, interact.CoolingDown, interact.Completed, interact.Disabled, interact.Suppressed)
	cs.text(n.Get("to"), func(e *Event) string { return e.To })
	cs.text(n.Get("verb"), func(e *Event) string { return e.Verb })
	cs.text(n.Get("state"), func(e *Event) string { return e.State })
	cs.text(n.Get("kind"), func(e *Event) string { return e.Kind })
	cs.text(n.Get("class"), func(e *Event) string { return *e.Class })
	cs.flag(n.Get("local"), func(e *Event) bool { return e.Local })
	cs.number(n.Get("held_seconds"), within, func(e *Event) float64 { return *e.HeldSeconds })
	cs.number(n.Get("charge"), within, func(e *Event) float64 { return orNaN(e.Charge) })
}

func (r *reader) expectPlayer(n *node, within float64) func(*Run) string {
	n.Keys("player", "t", "within", "present", "position", "carrying", "tags", "speed_factor", "downed")
	var cs conditions[Player]
	cs.vector(n.Get("position"), within, func(p *Player) [3]float64 { return p.Position })
	cs.number(n.Get("speed_factor"), within, func(p *Player) float64 { return p.SpeedFactor })
	cs.flag(n.Get("downed"), func(p *Player) bool { return p.Downed })
	if carrying := n.Get("carrying"); carrying != nil {
		cs = append(cs, hasWords(carrying, func(p *Player) []string { return p.Carrying }))
	}
	if tags := n.Get("tags"); tags != nil {
		cs = append(cs, hasWords(tags, func(p *Player) []string { return p.Tags }))
	}
	return judgeState(r.playerNames.refer(n.Get("player")), readPresent(n, len(cs)), cs, (*Run).playerState)
}

// hasWords is the condition that a list has just those words, in any order.
func hasWords(n *node, field func(*Player) []string) condition[Player] {
	key, wanted := n.Key(), slices.Sorted(slices.Values(texts(n)))
	return func(_ *Run, p *Player) miss {
		got := slices.Sorted(slices.Values(field(p)))
		return unless(slices.Equal(got, wanted), "%s is %q, not %q", key, got, wanted)
	}
}
