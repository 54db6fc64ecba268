package interact

import (
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// BecomeClient makes it a player's side. From now on it starts and ends only local actions itself.
func (s *System) BecomeClient() { s.isClient = true }

// isRemote reports whether an action is for an authority elsewhere to run.
func (s *System) isRemote(body physics.BodyID, action int) bool {
	return s.isClient && !s.prop(body).actions[action].Local
}

// PropIdentity returns a value that differs after each [System.SetProp] on a body.
func (s *System) PropIdentity(body physics.BodyID) any { return s.prop(body) }

// isExternal reports whether an action is any but a local one of this prop.
func (pr *prop) isExternal(ref Ref) bool {
	return ref.Body != pr.body || !pr.actions[pr.actionIndex(ref.Verb)].Local
}

// ActionRecord is all that decides an action's state, as an authority tells it to a client.
//
// It is not promised, and may change in any release.
type ActionRecord struct {
	Imposed              ActionState
	Done, Waits, Cooling bool
	Runners              int
}

// ActionRecords appends that of each of a prop's actions to dst.
func (s *System) ActionRecords(dst []ActionRecord, body physics.BodyID) []ActionRecord {
	pr := s.prop(body)
	for i := 0; pr != nil && i < len(pr.actions); i++ {
		a := &pr.actions[i]
		dst = append(dst, ActionRecord{a.imposed, a.done, slices.ContainsFunc(a.waitsFor, pr.isExternal), s.now < a.coolUntil-timeEpsilon, a.runners})
	}
	return dst
}

// SetActionRecords takes them over. A local action keeps its own history.
func (s *System) SetActionRecords(body physics.BodyID, records []ActionRecord) {
	pr := s.prop(body)
	for i := 0; pr != nil && i < min(len(pr.actions), len(records)); i++ {
		a, given := &pr.actions[i], &records[i]
		if canBeImposed(given.Imposed) && given.Imposed != a.imposed {
			a.imposed, a.pausedAt = given.Imposed, s.now
		}
		if a.waitsFor = without(a.waitsFor, Ref{}); given.Waits {
			a.waitsFor = append(a.waitsFor, Ref{})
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
func (s *System) Settings(id claim.PlayerID) Settings {
	if p := s.player(id); p != nil {
		return p.settings
	}
	return Settings{}
}

// PlayerRecord is where a player stands and what they are doing, as an authority tells it to a
// client.
//
// It is not promised, and may change in any release.
type PlayerRecord struct {
	Feet              geom.Pose
	Downed, Suspended bool
	RunRecord
	Selection
}

// RunRecord is the timed action that a player is doing. The zero value means none.
//
// It is not promised, and may change in any release.
type RunRecord struct {
	Body   physics.BodyID
	Action int
	Kind   ActionKind
	Hand   xrinput.Hand
	// Since and Due are when it began and will end, unless it is Stepwise: a mash, or paused. Then Part says how far it is.
	Since, Due float64
	Stepwise   bool
	Part       float64
}

// Selection is a desktop player's choice among the actions of the prop in their focus.
//
// It is not promised, and may change in any release.
type Selection struct {
	Focus physics.BodyID
	// Choice is the index of an action, −1 to pick up, or −2 for none. Cycled says that the player chose it.
	Choice int
	Cycled bool
}

// PlayerRecord returns a player's. It leaves out a local action.
func (s *System) PlayerRecord(id claim.PlayerID) PlayerRecord {
	p := s.player(id)
	if p == nil {
		return PlayerRecord{}
	}
	record := PlayerRecord{Feet: p.Feet, Downed: p.downed, Suspended: s.isSuspended(p), Selection: Selection{p.focus.body, p.focus.selected, p.focus.cycled}}
	if r := &p.run; r.isActive() && !s.prop(r.body).actions[r.action].Local {
		record.RunRecord = RunRecord{Body: r.body, Action: r.action, Kind: r.kind, Hand: r.hand, Since: r.since, Due: r.due}
		if r.kind == Mash || s.prop(r.body).actions[r.action].imposed == Paused {
			progress, _ := s.Progress(id)
			record.Stepwise, record.Part = true, progress.Part
		}
	}
	return record
}

// SetPlayerRecord takes over all of a stance but its feet and its selection.
func (s *System) SetPlayerRecord(id claim.PlayerID, record *PlayerRecord) {
	p, given := s.player(id), &record.RunRecord
	if p == nil {
		return
	}
	if record.Downed && !p.downed {
		p.keys, p.click = keys{}, click{}
	}
	p.downed, p.suspended = record.Downed, record.Suspended
	if p.run.isActive() && !s.isRemote(p.run.body, p.run.action) {
		return
	}
	pr := s.prop(given.Body)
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

// SetSelection takes over a selection, if it is of the prop in focus here and is listed.
func (s *System) SetSelection(id claim.PlayerID, selection Selection) {
	if p := s.player(id); p != nil && p.focus.body == selection.Focus && slices.Contains(p.focus.choices, selection.Choice) {
		if p.focus.cycled = selection.Cycled; selection.Cycled {
			s.selectChoice(p, selection.Choice)
		}
	}
}

// PlacePlayer puts a desktop player's feet somewhere at once.
func (s *System) PlacePlayer(id claim.PlayerID, feet geom.Vec3) {
	if p := s.player(id); p != nil && limit.IsPlace(feet) {
		s.moveTo(p, feet)
	}
}

// ForceCarry puts a body in a hand, wherever it is, and reports whether it could.
func (s *System) ForceCarry(holder claim.Holder, body physics.BodyID) bool {
	return s.IsDesktop(holder.Player) && s.carry.ForceCarry(holder, body)
}

// Prop returns a copy of a body's definition as a prop, with the defaults filled in, or nil if it is none.
func (s *System) Prop(body physics.BodyID) *Prop {
	pr := s.prop(body)
	if pr == nil {
		return nil
	}
	def := &Prop{Title: pr.title, ReachPoint: pr.reachPoint}
	if item, isItem := s.carry.Item(body); isItem {
		def.Carry = &item
	}
	for i := range pr.actions {
		def.Actions = append(def.Actions, actionWithDefaults(pr.actions[i].Action))
	}
	return def
}

// ClientProp returns the definition that a client needs. Its actions come after only the local actions
// of the same prop, since the authority tells of all other dependencies in an [ActionRecord].
func (s *System) ClientProp(body physics.BodyID) *Prop {
	def := s.Prop(body)
	for i := 0; def != nil && i < len(def.Actions); i++ {
		def.Actions[i].After = slices.DeleteFunc(def.Actions[i].After, s.prop(body).isExternal)
	}
	return def
}
