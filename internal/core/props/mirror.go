package props

import (
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Mirror reads from an authority's system what a player's side needs to know, and
// tells it to the system on that side. Package replica does both.
type Mirror struct{ s *System }

// Mirror returns the system's.
func (s *System) Mirror() Mirror { return Mirror{s} }

// Begin makes it a player's side. From now on it starts and ends only local actions itself.
func (m Mirror) Begin() { m.s.mirrors = true }

// isRemote reports whether an action is for an authority elsewhere to run.
func (s *System) isRemote(body physics.BodyID, action int) bool {
	return s.mirrors && !s.prop(body).actions[action].Local
}

// Stamp returns a value that differs after each [System.SetProp] on a body.
func (m Mirror) Stamp(body physics.BodyID) any { return m.s.prop(body) }

// Prop returns a body's, or nil. Its actions come after only the local ones of the same prop: a [Standing] has the rest.
func (m Mirror) Prop(body physics.BodyID) *interact.Prop {
	pr := m.s.prop(body)
	if pr == nil {
		return nil
	}
	def := &interact.Prop{Title: pr.title, ReachPoint: pr.reachPoint}
	if item, isItem := m.s.carry.Item(body); isItem {
		def.Carry = &item
	}
	for i := range pr.actions {
		a := actionWithDefaults(pr.actions[i].Action)
		a.After = slices.DeleteFunc(a.After, pr.isBeyond)
		def.Actions = append(def.Actions, a)
	}
	return def
}

// isBeyond reports whether an action is any but a local one of this prop.
func (pr *prop) isBeyond(ref interact.Ref) bool {
	return ref.Body != pr.body || !pr.actions[pr.find(ref.Verb)].Local
}

// Standing is all that decides an action's state.
type Standing struct {
	Imposed              interact.ActionState
	Done, Waits, Cooling bool
	Runners              int
}

// Standings appends that of each of a prop's actions to dst.
func (m Mirror) Standings(dst []Standing, body physics.BodyID) []Standing {
	pr := m.s.prop(body)
	for i := 0; pr != nil && i < len(pr.actions); i++ {
		a := &pr.actions[i]
		dst = append(dst, Standing{a.imposed, a.done, slices.ContainsFunc(a.waitsFor, pr.isBeyond), m.s.now < a.coolUntil-instant, a.runners})
	}
	return dst
}

// SetStandings takes them over. A local action keeps its own history.
func (m Mirror) SetStandings(body physics.BodyID, standings []Standing) {
	pr := m.s.prop(body)
	for i := 0; pr != nil && i < min(len(pr.actions), len(standings)); i++ {
		a, given := &pr.actions[i], &standings[i]
		if canBeImposed(given.Imposed) && given.Imposed != a.imposed {
			a.imposed, a.pausedAt = given.Imposed, m.s.now
		}
		if a.waitsFor = without(a.waitsFor, interact.Ref{}); given.Waits {
			a.waitsFor = append(a.waitsFor, interact.Ref{})
		}
		if a.Local {
			continue
		}
		if a.done, a.runners, a.coolUntil = given.Done, given.Runners, 0; given.Cooling {
			a.coolUntil = math.MaxFloat64
		}
	}
}

// Settings returns a player's, with the defaults filled in. Their lists must not be changed.
func (m Mirror) Settings(id claim.PlayerID) interact.Settings {
	if p := m.s.find(id); p != nil {
		return p.settings
	}
	return interact.Settings{}
}

// Stance is where a player stands, and what they are at.
type Stance struct {
	Feet              geom.Pose
	Downed, Suspended bool
	Run
	Selection
}

// Run is a player's slot in an action. The zero value is none.
type Run struct {
	Body   physics.BodyID
	Action int
	Kind   interact.ActionKind
	Hand   xrinput.Hand
	// Since and Due are when it began and will end, unless it is Stepwise: a mash, or paused. Then Part says how far it is.
	Since, Due float64
	Stepwise   bool
	Part       float64
}

// Selection is a desktop player's choice on the prop in their focus.
type Selection struct {
	Focus physics.BodyID
	// Choice is the index of an action, −1 to pick up, or −2 for none. Cycled says that the player chose it.
	Choice int
	Cycled bool
}

// Stance returns a player's. It leaves out a local action.
func (m Mirror) Stance(id claim.PlayerID) Stance {
	p := m.s.find(id)
	if p == nil {
		return Stance{}
	}
	stance := Stance{Feet: p.Stance, Downed: p.downed, Suspended: m.s.isSuspended(p), Selection: Selection{p.focus.body, p.focus.selected, p.focus.cycled}}
	if r := &p.run; r.isOn() && !m.s.prop(r.body).actions[r.action].Local {
		stance.Run = Run{Body: r.body, Action: r.action, Kind: r.kind, Hand: r.hand, Since: r.since, Due: r.due}
		if r.kind == interact.Mash || m.s.prop(r.body).actions[r.action].imposed == interact.Paused {
			progress, _ := m.s.Progress(id)
			stance.Stepwise, stance.Part = true, progress.Part
		}
	}
	return stance
}

// SetStance takes over all of a stance but its feet and its selection.
func (m Mirror) SetStance(id claim.PlayerID, stance *Stance) {
	p, given := m.s.find(id), &stance.Run
	if p == nil {
		return
	}
	if stance.Downed && !p.downed {
		p.keys, p.click = keys{}, click{}
	}
	p.downed, p.suspended = stance.Downed, stance.Suspended
	if p.run.isOn() && !m.s.isRemote(p.run.body, p.run.action) {
		return
	}
	pr := m.s.prop(given.Body)
	if p.run = (run{}); pr == nil || given.Action < 0 || given.Action >= len(pr.actions) || pr.actions[given.Action].Local {
		return
	}
	a := &pr.actions[given.Action]
	p.run = run{body: given.Body, action: given.Action, hand: given.Hand & 1, kind: given.Kind, since: given.Since, due: given.Due}
	if given.Stepwise {
		p.run.presses = int(math.Round(given.Part * float64(a.Presses)))
		a.pausedAt = geom.Lerp(given.Since, given.Due, given.Part)
	}
}

// Select takes over a selection, if it is of the prop in focus here and is listed.
func (m Mirror) Select(id claim.PlayerID, selection Selection) {
	if p := m.s.find(id); p != nil && p.focus.body == selection.Focus && slices.Contains(p.focus.choices, selection.Choice) {
		if p.focus.cycled = selection.Cycled; selection.Cycled {
			m.s.selectChoice(p, selection.Choice)
		}
	}
}

// Place puts a desktop player's feet somewhere at once.
func (m Mirror) Place(id claim.PlayerID, feet geom.Vec3) {
	if p := m.s.find(id); p != nil && limit.IsPlace(feet) {
		m.s.moveTo(p, feet)
	}
}

// Carry puts a body in a hand, wherever it is, and reports whether it could.
func (m Mirror) Carry(holder claim.Holder, body physics.BodyID) bool {
	return m.s.IsDesktop(holder.Player) && m.s.carry.Put(holder, body)
}
