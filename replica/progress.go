package replica

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
	"github.com/heftsim/heft/xrinput"
)

// An action's progress travels as its start and length, so it costs nothing while it runs.

const progressSteps = 1024 // the resolution of a progress that is not by time, such as a mash's

// setRun stores the action that a player has under way in their row.
func setRun(row *wire.Row, run *interact.RunRecord) {
	const longest = 1 << 18 // s, so that its ticks fit
	row.SetID(wire.PlayerRun, run.Body)
	row[wire.RunAction] = int32(run.Action)
	row[wire.RunKind] = int32(run.Kind)
	row[wire.RunHand] = int32(run.Hand)
	row.SetTime(wire.RunSince, run.Since)
	row.SetTime(wire.RunLength, min(run.Due-run.Since, longest))
	if run.Stepwise {
		row[wire.RunPart] = 1 + int32(math.Round(run.Part*progressSteps))
	}
}

// runOf returns the action that a player's row has under way, with its progress at a time on the authority's clock.
func runOf(row *wire.Row, now float64) interact.RunRecord {
	run := interact.RunRecord{
		Body: physics.BodyID(row.ID(wire.PlayerRun)), Action: int(row[wire.RunAction]), Kind: interact.ActionKind(row[wire.RunKind]),
		Hand: xrinput.Hand(row[wire.RunHand]), Since: row.Time(wire.RunSince, now), Stepwise: row[wire.RunPart] != 0,
	}
	length := row.Time(wire.RunLength, 0)
	run.Due = run.Since + length
	run.Part = (now - run.Since) / max(length, instant)
	if run.Stepwise {
		run.Part = float64(row[wire.RunPart]-1) / progressSteps
	}
	run.Part = geom.Clamp(run.Part, 0, 1)
	return run
}
