package interact

import "github.com/heftsim/heft/claim"

// Abandon is for a player whose link has gone quiet: what they hold or carry drops, and their slot is freed.
func (s *System) Abandon(id claim.PlayerID) error { return s.change(id, nil, s.dropAll) }
