package scenarios

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
)

// Room is a scene as a [replica.Game]: players come and go by name, and it runs for
// ever in flat memory. It is for one goroutine at a time.
type Room struct{ run *Run }

// Room builds the scene without its players, expectations and duration. Of the options, it uses
// only Workers, Profile, Estimator and NewSim.
//
// A player who joins under the name of one of the scene's players, and is of the same kind, gets
// that player's settings. Other desktop players take the starting places of the scene's own, in turn.
func (s *Scenario) Room(options Options) (*Room, error) {
	options.Trace = nil
	options.KeepReleases = false
	run, err := s.asRoom().Start(options)
	if err != nil {
		return nil, err
	}
	return &Room{run}, nil
}

func (s *Scenario) asRoom() *Scenario {
	room := s.withoutPlayers()
	if s.replay == nil {
		room.seats = s.players
	}
	return room
}

// Sim returns the simulation. The caller must not step it or add players, since the room does that.
func (r *Room) Sim() *heft.Sim { return r.run.sim }

// Apply takes an input between two steps. It refuses a Join under a name that is in the room.
func (r *Room) Apply(in *replica.Input) (claim.PlayerID, error) { return r.run.apply(in) }

// Step takes one step. It never fails.
func (r *Room) Step() error {
	r.run.stepRoom()
	r.run.forget()
	return nil
}

// Classify returns the scene's words for an event of the last step: the class of its player, and the kind of its body.
func (r *Room) Classify(e event.Event) (class, kind string) {
	if a := r.run.actorOf(e.Player); a != nil {
		class = a.class
	}
	return class, r.run.kinds[r.run.bodyNames[e.Body]]
}

// roomSettings are the options that change what a room does, as its recording stores them.
type roomSettings struct {
	Profile   *grip.Profile  `json:"profile,omitempty"`
	Estimator grip.Estimator `json:"estimator,omitempty"`
	OwnCode   bool           `json:"own_code,omitempty"`
}

// Scene returns what a recording of the room starts with.
func (r *Room) Scene() (journal.Scene, error) {
	s := r.run.scenario
	if s.snapshot != nil {
		return journal.Scene{}, fmt.Errorf("%s has a snapshot, and no scene", s.Name)
	}
	options := r.run.options
	settings, err := json.Marshal(roomSettings{options.Profile, options.Estimator, options.NewSim != nil})
	return journal.Scene{Name: s.Name, Settings: settings, Files: slices.Clone(s.sources)}, err
}

// apply takes an input of a remote player.
func (r *Run) apply(in *replica.Input) (claim.PlayerID, error) {
	if in.Kind == replica.Join && r.scenario.snapshot == nil {
		return r.admit(in.Name, in.Desktop)
	}
	id, err := in.ApplyTo(r.sim)
	if a := r.actorOf(id); in.Kind == replica.Leave && a != nil {
		a.markLeft()
	}
	return id, err
}

func (r *Run) admit(name string, desktop bool) (claim.PlayerID, error) {
	if r.isInRoom(name) {
		return claim.PlayerID{}, fmt.Errorf("a player named %q is in the room already", name)
	}
	a := &actor{player: r.seatOf(name, desktop)}
	id, err := r.sim.AddPlayer(a.definition(r))
	if err == nil {
		r.addRemoteActor(a, id)
	}
	return id, err
}

// addRemoteActor adds a remote player's actor, in place of any who had the name before.
func (r *Run) addRemoteActor(a *actor, id claim.PlayerID) {
	a.id = id
	a.isRemote = true
	r.playerNames[id] = a.def.Name
	r.actors = append(slices.DeleteFunc(r.actors, func(old *actor) bool { return old.def.Name == a.def.Name }), a)
}

// seatOf returns the settings of a player who joins, as [Scenario.Room] describes them.
func (r *Run) seatOf(name string, desktop bool) *player {
	p := &player{leave: never}
	p.def.Name = name
	p.def.Throw = r.scenario.throw
	p.def.Interaction.Desktop = desktop
	seats := slices.DeleteFunc(slices.Clone(r.scenario.seats), func(seat player) bool { return seat.def.Interaction.Desktop != desktop })
	if own := slices.IndexFunc(seats, func(seat player) bool { return seat.def.Name == name }); own >= 0 {
		p.def = seats[own].def
		p.class = seats[own].class
		p.ignores = seats[own].ignores
	} else if desktop && len(seats) > 0 {
		turn := 0
		for _, a := range r.actors {
			if !a.hasLeft && a.def.Interaction.Desktop {
				turn++
			}
		}
		p.def.Interaction.Position = seats[turn%len(seats)].def.Interaction.Position
	}
	p.def.Throw = r.options.throwOf(p.def.Throw)
	return p
}

// stepRoom takes a step, and ignores any error. Players can remove what the script names, or close a
// hand where no body can be, and neither may end the room for the others.
func (r *Run) stepRoom() {
	_ = r.runScript()
	r.stepSim()
	r.err = nil
}

// forget drops what is known of players who have left and, now and then, of bodies that are gone.
func (r *Run) forget() {
	r.actors = slices.DeleteFunc(r.actors, func(a *actor) bool { return a.hasLeft })
	if len(r.playerNames) > len(r.actors) {
		maps.DeleteFunc(r.playerNames, func(id claim.PlayerID, _ string) bool { return r.actorOf(id) == nil })
	}
	const spare = 32
	if len(r.bodyNames) <= 2*len(r.bodies)+spare {
		return
	}
	maps.DeleteFunc(r.bodyNames, func(id physics.BodyID, _ string) bool { return !r.isNamed(id) })
	r.forgetLabels()
}

// forgetLabels drops the labels and kinds of bodies that are gone.
func (r *Run) forgetLabels() {
	maps.DeleteFunc(r.labels, func(name string, _ []string) bool { return !r.has(name) })
	maps.DeleteFunc(r.kinds, func(name, _ string) bool { return !r.has(name) })
}
