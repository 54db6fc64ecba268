// Package infer settles what a log leaves unsaid. A convention is taken from the user, from a known format
// or from the data, but from the data only if that rules out every other reading. Otherwise it asks.
package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/clean"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// Settings are a log's conventions, with the reason for each that the user did not give.
type Settings struct {
	clean.Config
	Choices   []Choice
	Questions []Question
}

// Choice is a convention that was settled without the user.
type Choice struct {
	Key, Value, Why string

	// IsHard says that names or ranges show it, and not how the person stands and moves.
	IsHard bool
}

// Question is a convention that the data leaves open.
type Question struct {
	What    string   // it follows "the data cannot tell"
	Key     string   // of a mapping
	Answers []string // the values of that key that remain
	Advice  string   // what to do, if that is not just to give an answer with the key's flag
}

func (q Question) String() string {
	var flags []string
	for _, answer := range q.Answers {
		flag := units.Flag(q.Key) + " " + answer
		if axes, ok := units.ParseAxes(answer); ok && q.Key == units.AxesKey {
			flag += " (" + axes.Describe() + ")"
		}
		flags = append(flags, flag)
	}
	if q.Advice != "" {
		return q.What + ": " + strings.ReplaceAll(q.Advice, "FLAGS", strings.Join(flags, " or "))
	}
	return q.What + ": give " + strings.Join(flags, " or ")
}

// Err returns nil if nothing is open, and otherwise an error with every question.
func (s *Settings) Err(name string) error {
	var questions []string
	for _, q := range s.Questions {
		questions = append(questions, q.String())
	}
	if questions == nil {
		return nil
	}
	return row.Place{File: name}.Ask("%s", strings.Join(questions, "; nor "))
}

// verdict is what the data shows of one convention: a choice, a question, or neither if it does not matter.
type verdict struct {
	Choice
	Question Question
}

func sure(value, why string, args ...any) verdict {
	return verdict{Choice: Choice{Value: value, Why: fmt.Sprintf(why, args...)}}
}

func hard(value, why string, args ...any) verdict {
	v := sure(value, why, args...)
	v.IsHard = true
	return v
}

func open(what string, answers ...string) verdict {
	return verdict{Question: Question{What: what, Answers: answers}}
}

const inNames = "as the columns' names say"

type settler struct {
	Settings
	log      *formats.Log
	study    *Study
	warnings []string

	// mayOverrule says that the format is a loose one, and that the log has both hands to contradict it with.
	mayOverrule bool
}

// Settle finds a log's conventions, and adds its guesses and warnings to found. The study may be nil.
// An error is a fault of the log; open points are in the settings.
func Settle(log *formats.Log, study *Study, found *row.Findings) (*Settings, error) {
	m := log.Mapping
	s := &settler{log: log, study: study}
	s.Rate = m.Number("rate")
	s.Placeholders = clean.Placeholders{Zero: !log.Format.Own, Level: m.Word("lost") == "level"}
	if log.Tables != nil && !log.Format.Own {
		s.RelativeTo = m.RelativeTo()
	}
	s.settleTime()
	if log.Tables == nil || log.Format.Own {
		s.Length = s.decide(units.LengthKey, verdict{})
		s.Axes, _ = units.ParseAxes(s.decide(units.AxesKey, verdict{}))
	} else if err := s.settleFromPoses(); err != nil {
		return nil, err
	}
	if s.Spin == "" && m.Given(units.AngleKey) {
		s.Spin = m.Word(units.AngleKey)
	}
	for _, c := range s.Choices {
		if !log.Format.Own {
			found.Guess("%s: %s, %s (%s)", units.Words(c.Key), c.Value, c.Why, units.Flag(c.Key))
		}
	}
	for _, warning := range s.warnings {
		found.Warn(row.Place{File: log.Name}, "%s", warning)
	}
	return &s.Settings, nil
}

// decide returns the value of a convention, or "" if it is open. The user's word comes first.
// Then comes the format's, then the study's, and then the log's own data.
func (s *settler) decide(key string, data verdict) string {
	m := s.log.Mapping
	if m.Given(key) {
		return m.Word(key)
	}
	if usual := m.Word(key); usual != "" && (!s.mayOverrule || data.Value == "" || data.Value == usual) {
		data = hard(usual, "as in %s logs", s.log.Format.Name)
	}
	data = s.study.reconcile(key, data)
	data.Key, data.Question.Key = key, key
	if data.Value != "" {
		s.Choices = append(s.Choices, data.Choice)
	} else if data.Question.What != "" {
		s.Questions = append(s.Questions, data.Question)
	}
	return data.Value
}

// isKnown reports whether the user, or a format that the data cannot contradict, gives a convention.
func (s *settler) isKnown(key string) bool {
	return s.log.Mapping.Given(key) || s.log.Mapping.Has(key) && !s.mayOverrule
}

func (s *settler) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// settleFromPoses looks at the first seconds of movement and, if they leave something open, at the first minutes.
func (s *settler) settleFromPoses() error {
	before := *s
	for _, stride := range [...]int{nearStride, farStride} {
		*s = before
		e, err := gather(s.log, stride, s.RelativeTo[row.Head] == s.RelativeTo[row.Right])
		if e.rows == 0 {
			return cmp.Or(err, row.Place{File: s.log.Name}.Fail(row.ErrEmpty))
		}
		s.settleFrom(e)
		switch isOpen := len(s.Questions) > len(before.Questions); {
		case isOpen && err != nil: // the rows after the fault might have told
			return err
		case !isOpen || e.isWhole:
			return nil
		}
	}
	return nil
}

func (s *settler) settleFrom(e *evidence) {
	if q := s.checkColumns(e); q.What != "" {
		s.Questions = append(s.Questions, q)
		return
	}
	s.mayOverrule = s.log.Format.Loose && len(e.distances(row.Left, row.Right)) > 0
	s.settleAngles(e)
	s.settleAxes(e)
	if s.handsAreAboveHead(e) {
		s.Questions = append(s.Questions, Question{
			What:   "which columns are the head's, as the hands stay above those that were taken",
			Advice: `check the axes, or name head.position in a --mapping file, or give it "none" if those are the player's feet`,
		})
		return
	}
	s.settleLength(e)
	if s.log.Mapping.Word("lost") != "empty" {
		s.Placeholders.Tilts = e.tiltingDevices(&s.Conventions)
	}
	if step := e.rounding(units.PerMetre(s.Length)); step > 0 && len(e.speeds) > 0 {
		s.warn("positions are rounded to %g m, which is too coarse for a throw's speed: log more decimals", step)
	}
	if e.forms[units.NoRotation] {
		s.warn("a device has no rotation, so it is taken as unturned")
	}
}

// checkColumns returns a question if the columns that were taken cannot be right, whatever their conventions are.
func (s *settler) checkColumns(e *evidence) Question {
	m := s.log.Mapping
	switch {
	case !e.hasHand && len(e.ignored) > 0:
		return Question{What: "which of " + text.QuoteSome(e.ignored) + " is a hand", Key: "right.name", Answers: e.ignored,
			Advice: "say so in a --mapping file, as in " + text.Quote("right.name: "+e.ignored[0])}
	case 2*e.notUnit > e.quaternions:
		return Question{What: "what the rotations are, as their four numbers are no unit quaternion",
			Advice: `name other columns in a --mapping file, or pass them over with "rotation: none"`}
	case s.log.Tables.HasLocalHands() && !s.hasSpaces() && !m.Has("head.position"):
		return askForSpace("the hands' columns are called local, and the head's are not")
	}
	return Question{}
}

// handsAreAboveHead reports whether the hands are usually straight above what was taken for the head.
// A column such as "PlayerPosition" may be of the rig, on the floor.
func (s *settler) handsAreAboveHead(e *evidence) bool {
	reach, _ := e.reach()
	above := s.Axes.Vector(e.middle(row.Left, row.Right).Sub(e.middle(row.Head))).Y
	isChosen := s.log.Format.HasKnownColumns() || s.log.Mapping.Has("head.position") || s.log.Mapping.Has("head.name")
	return s.Axes != units.Axes{} && !isChosen && reach > 0 && above > 0.8*reach
}

// hasSpaces reports whether the mapping says what the hands are relative to.
func (s *settler) hasSpaces() bool {
	return slices.ContainsFunc(s.log.Mapping, func(e columns.Entry) bool { return strings.HasSuffix(e.Key, "relative_to") }) || s.log.Mapping.HasRig()
}

func askForSpace(why string) Question {
	return Question{
		What: "what the hands are relative to, as " + why, Key: "relative_to", Answers: []string{"rig", "head", "world"},
		Advice: `if the head is in the world and the hands are in the rig, give the rig's place in a --mapping file, as in "rig.position: [4, 0, 9]" ` +
			`or by its columns; or give "relative_to: head", "relative_to: world" or "head.position: none"`,
	}
}
