package scenarios

import (
	"slices"

	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/xrinput"
)

// A Scenario never changes, so each method here returns a changed copy.

// Log is a pose log for a player to play.
type Log struct {
	// Player is the player's name.
	Player string
	// File is the log's path, if it has one.
	File string
	// Open opens the log. It is called once for each run.
	Open func(xrinput.Options) (*xrinput.Reader, error)
}

// WithLogs returns the scenario with one player for each log, in place of its own players. If it had
// players, its expectations go with them. A name that is taken gets a number. Each new player throws
// as the scenario's player of the same name does, or else as the scenario says.
func (s *Scenario) WithLogs(logs ...Log) *Scenario {
	scene := s.withoutPlayers()
	if !s.HasPlayers() {
		scene.expect = s.expect
	}
	scene.files = slices.Clone(s.files)
	taken := map[string]bool{}
	for _, log := range logs {
		name := freeName(log.Player, func(name string) bool { return taken[name] })
		taken[name] = true
		p := player{place: s.place, openLog: log.Open, leave: never}
		p.def.Name = name
		p.def.Throw = s.throwOf(name)
		scene.players = append(scene.players, p)
		if log.File != "" {
			scene.files = append(scene.files, log.File)
		}
	}
	return scene
}

// WithoutDuration returns the scenario with the default end: it runs until its inputs
// end and all is at rest. If it has no duration, that is the scenario itself.
func (s *Scenario) WithoutDuration() *Scenario {
	if s.duration == untilRest {
		return s
	}
	scene := *s
	scene.duration = untilRest
	return &scene
}

// WithLivePlayer returns the scenario without its expectations, and with a desktop player who is played
// live. That is its first desktop player, without their script, or else a new one at the origin. It also
// returns the player's name. The function controls is given the number of steps taken, and returns the
// player's controls for the next step. It must return the same whenever it is asked again.
// It is not promised, and may change in any release.
func (s *Scenario) WithLivePlayer(controls func(steps uint64) []interact.Control) (*Scenario, string) {
	scene := s.withoutPlayers()
	scene.players = slices.Clone(s.players)
	index := slices.IndexFunc(s.players, func(p player) bool { return p.def.Interaction.Desktop })
	if index < 0 {
		p := player{place: s.place}
		p.def.Name = freeName("you", func(name string) bool { return slices.Contains(s.PlayerNames(), name) })
		p.def.Interaction.Desktop = true
		index = len(scene.players)
		scene.players = append(scene.players, p)
	}
	p := &scene.players[index]
	*p = player{place: p.place, def: p.def, class: p.class, ignores: p.ignores, leave: never, liveControls: controls}
	return scene, p.def.Name
}

// withoutPlayers returns the scene alone: without players, a room's recording or expectations.
func (s *Scenario) withoutPlayers() *Scenario {
	scene := *s
	scene.players = nil
	scene.replay = nil
	scene.expect = nil
	return &scene
}
