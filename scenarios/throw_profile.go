package scenarios

import "github.com/heftsim/heft/grip"

// ThrowProfile returns how a log's player of some name throws in this scene, under a run's options.
func (s *Scenario) ThrowProfile(player string, options Options) grip.Profile {
	return options.throwOf(s.WithLogs(Log{Player: player}).players[0].def.Throw)
}
