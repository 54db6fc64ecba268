package infer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/table"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// A person's measures, in metres.
func isEyeHeight(metres float64) bool  { return 0.9 < metres && metres < 2.2 }
func isHandHeight(metres float64) bool { return 0.4 < metres && metres < 2.5 }

// unitsWhere returns those of some units of length in which a test passes. It is given the metres in one unit.
func unitsWhere(among []string, test func(metres float64) bool) []string {
	return slices.DeleteFunc(slices.Clone(among), func(unit string) bool { return !test(1 / units.PerMetre(unit)) })
}

// narrow returns those of some units in which a test passes, or all of them if it passes in none.
func narrow(among []string, test func(metres float64) bool) []string {
	if fitting := unitsWhere(among, test); len(fitting) > 0 {
		return fitting
	}
	return among
}

var (
	metricUnits = []string{"m", "cm", "mm"}
	allUnits    = []string{"m", "cm", "mm", "in", "ft"}
)

// isAtHeight reports whether a position passes a test of height along the up axis or, while that is open, along Y or Z.
func (s *settler) isAtHeight(position geom.Vec3, test func(metres float64) bool) bool {
	if s.Axes == (units.Axes{}) {
		return test(position.Y) || test(position.Z)
	}
	return test(s.Axes.Vector(position).Y)
}

func (s *settler) settleLength(e *evidence) {
	const longestArm = 1.5 // metres from the head, with room to spare
	usual, _ := e.reach()
	data := s.lengthWithoutHead(e)
	if usual > 0 {
		data = s.lengthByReach(e)
	}
	if named := s.log.Tables.UnitInNames(columns.Position); slices.Contains(allUnits, named) {
		reach := usual / units.PerMetre(named)
		if data = hard(named, inNames); usual > 0 && (reach < 0.05 || reach > 30) {
			data = open(fmt.Sprintf("the unit of length, as in the %s of the columns' names the hands are %.2g m from the head", named, reach), allUnits...)
		}
	}

	// If the head stands at a person's height and the hands are far from it, the unit is not what is wrong.
	candidates := metricUnits
	if unit := cmp.Or(s.log.Mapping.Word(units.LengthKey), data.Value); unit != "" {
		candidates = []string{unit}
	}
	head := e.middle(row.Head)
	apart := unitsWhere(candidates, func(metres float64) bool {
		return s.isAtHeight(head.Scale(metres), isEyeHeight) && usual*metres > longestArm
	})
	if len(apart) > 0 && !s.hasSpaces() && !s.log.Format.HasKnownColumns() {
		s.Questions = slices.DeleteFunc(s.Questions, func(q Question) bool { return q.Key == units.AxesKey }) // that may follow from this
		s.Questions = append(s.Questions, askForSpace(fmt.Sprintf("they are %.2g m from a head at a person's height", usual/units.PerMetre(apart[0]))))
		return
	}
	s.Length = s.decide(units.LengthKey, data)
}

// lengthByReach rules out the units in which the hands are not at an arm's length from the head.
func (s *settler) lengthByReach(e *evidence) verdict {
	usual, wide := e.reach()
	spans, head := e.distances(row.Left, row.Right), e.middle(row.Head)
	stands := func(metres float64) bool { return s.isAtHeight(head.Scale(metres), isEyeHeight) }
	isArm := func(least, most float64) func(float64) bool {
		return func(metres float64) bool {
			handsPart := len(spans) == 0 || table.Quantile(spans, 0.9)*metres > 0.03
			return usual*metres > least/2 && usual*metres < 1.1 && least < wide*metres && wide*metres < most && handsPart
		}
	}
	fitting := append(unitsWhere(metricUnits, isArm(0.3, 1.5)), unitsWhere([]string{"in", "ft"}, isArm(0.4, 1.1))...)
	standing := unitsWhere(metricUnits, func(metres float64) bool { return stands(metres) && isArm(0.15, 1.6)(metres) })
	if len(standing) > 0 && len(unitsWhere(fitting, stands)) == 0 {
		fitting = standing // the hands stay close to the face
	}
	fitting = s.preferEngineUnit(narrow(fitting, stands))
	if len(fitting) == 0 {
		v := open(fmt.Sprintf("what the positions are, as the hands are %.3g from the head, which is an arm's length in no unit", usual))
		v.Question.Advice = `check which columns were taken, with heft inspect --write-mapping. If the hands are in a rig, place it in that file, as in "rig.position: [4, 0, 9]". ` +
			"If the world is scaled, give --length-unit with the metres in one unit"
		return v
	}
	// Hands in another space than the head are far from it too. That must not pass for a small unit.
	unit := fitting[0]
	isConfirmed := stands(1/units.PerMetre(unit)) || unit == "m" || unit != "ft" && len(spans) > 0 ||
		slices.Contains(metricUnits, unit) && table.Quantile(e.speeds, 0.95) > usual/20
	if len(fitting) > 1 || !isConfirmed {
		return open(fmt.Sprintf("the unit of length, in which the hands are %.3g from the head", usual), fitting...)
	}
	return sure(unit, "as that puts the hands %.2f m from the head", usual/units.PerMetre(unit))
}

// lengthWithoutHead has less to go by: the brisker moves are at a human speed, two hands are some way apart, and they are at a human height.
func (s *settler) lengthWithoutHead(e *evidence) verdict {
	brisk, span := table.Quantile(e.speeds, 0.95), table.Quantile(e.distances(row.Left, row.Right), 0.8)
	middle := e.middle(row.Left, row.Right, row.Head)
	fitting := unitsWhere([]string{"m", "cm", "mm", "in"}, func(metres float64) bool {
		return (brisk == 0 || 0.03 < brisk*metres && brisk*metres < 25) && (span == 0 || 0.1 < span*metres && span*metres < 2)
	})
	fitting = narrow(fitting, func(metres float64) bool { return s.isAtHeight(middle.Scale(metres), isHandHeight) })
	if brisk < 10 || s.Axes == units.Unreal {
		fitting = s.preferEngineUnit(fitting)
	}
	switch {
	case len(fitting) == 0:
		return open("the unit of length, as the moves are a person's in none", allUnits...)
	case len(fitting) > 1 || fitting[0] == "in":
		return open("the unit of length", fitting...)
	}
	return sure(fitting[0], "as no other gives a person's speeds and height")
}

// preferEngineUnit chooses among units that all fit, if the axes are those of an engine that works in one of them.
func (s *settler) preferEngineUnit(fitting []string) []string {
	unit := map[units.Axes]string{units.OpenXR: "m", units.Unity: "m", units.ROS: "m", units.Unreal: "cm"}[s.Axes]
	if slices.Contains(fitting, unit) {
		return []string{unit}
	}
	return fitting
}
