package claim

import "github.com/heftsim/heft/xrinput"

// PlayerID names a player. The zero value names none. A later player may have
// the same Index, with another Generation.
type PlayerID struct{ Index, Generation uint32 }

// Holder is one hand of one player.
type Holder struct {
	Player PlayerID
	Hand   xrinput.Hand
}

// MaxHands is the most hands that can hold one body: those of two players.
const MaxHands = 4
