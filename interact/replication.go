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

// BecomeClient makes the system a client of an authority elsewhere. From now on it starts and ends
// only local actions by itself.
func (s *System) BecomeClient() { s.isClient = true }

// isRemote reports whether an action is for an authority elsewhere to run.
func (s *System) isRemote(body physics.BodyID, action int) bool {
	return s.isClient && !s.prop(body).actions[action].Local
}

// PropIdentity returns a value that differs after each [System.SetProp] on a body.
func (s *System) PropIdentity(body physics.BodyID) any { return s.prop(body) }

// isExternal reports whether a reference is to anything but a local action of this prop.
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

// ActionRecords appends the record of each of a prop's actions to dst.
func (s *System) ActionRecords(dst []ActionRecord, body physics.BodyID) []ActionRecord {
	pr := s.prop(body)
	for i := 0; pr != nil && i < len(pr.actions); i++ {
		a := &pr.actions[i]
		dst = append(dst, ActionRecord{a.imposed, a.done, slices.ContainsFunc(a.waitsFor, pr.isExternal), s.now < a.coolUntil-timeEpsilon, a.runners})
	}
	return dst
}

// SetActionRecords gives a client's prop the states that the authority has. A local action takes
// only what the host has imposed and whether it waits.
func (s *System) SetActionRecords(body physics.BodyID, records []ActionRecord) {
	pr := s.prop(body)
	for i := 0; pr != nil && i < min(len(pr.actions), len(records)); i++ {
		a, given := &pr.actions[i], &records[i]
		if canBeImposed(given.Imposed) && given.Imposed != a.imposed {
			a.imposed = given.Imposed
			a.pausedAt = s.now
		}
		a.waitsFor = without(a.waitsFor, Ref{})
		if given.Waits {
			a.waitsFor = append(a.waitsFor, Ref{})
		}
		if a.Local {
			continue
		}
		a.done = given.Done
		a.runners = given.Runners
		a.coolUntil = 0
		if given.Cooling {
			a.coolUntil = math.MaxFloat64
		}
	}
}

// Settings returns a player's settings, with the defaults filled in. Their lists must not be
// changed.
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
	// Since and Due are when the action began and when it will end. If it is Stepwise, because it is a
	// Mash or is paused, Part says how far it has got instead.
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

// PlayerRecord returns a player's record. It leaves out a local action.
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
			record.Stepwise = true
			record.Part = progress.Part
		}
	}
	return record
}

// SetPlayerRecord gives a client's player the state that the authority has, but for their feet and
// their selection.
func (s *System) SetPlayerRecord(id claim.PlayerID, record *PlayerRecord) {
	p, given := s.player(id), &record.RunRecord
	if p == nil {
		return
	}
	if record.Downed && !p.downed {
		p.keys, p.click = keys{}, click{}
	}
	p.downed = record.Downed
	p.suspended = record.Suspended
	if p.run.isActive() && !s.isRemote(p.run.body, p.run.action) {
		return
	}
	pr := s.prop(given.Body)
	p.run = (run{})
	if pr == nil || given.Action < 0 || given.Action >= len(pr.actions) || pr.actions[given.Action].Local {
		return
	}
	a := &pr.actions[given.Action]
	p.run = run{body: given.Body, action: given.Action, hand: given.Hand & 1, kind: given.Kind, since: given.Since, due: given.Due}
	if given.Stepwise {
		p.run.presses = int(math.Round(given.Part * float64(a.Presses)))
		a.pausedAt = geom.Lerp(given.Since, given.Due, given.Part)
	}
}

// SetSelection gives a client's player the authority's selection, if that is among the choices on
// the prop in focus here.
func (s *System) SetSelection(id claim.PlayerID, selection Selection) {
	if p := s.player(id); p != nil && p.focus.body == selection.Focus && slices.Contains(p.focus.choices, selection.Choice) {
		p.focus.cycled = selection.Cycled
		if selection.Cycled {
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

// ForceCarry puts a body in a desktop player's hand, however far away it is, and reports whether it
// could.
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
