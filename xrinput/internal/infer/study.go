package infer

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/units"
)

// Study is what the logs with the same columns show of their conventions, each by itself.
type Study struct {
	witnesses map[string][]witness // by a convention's key: one for each value that some log is sure of
}

type witness struct {
	Choice
	log string
}

// Add takes the choices of one log that was settled without the study.
func (s *Study) Add(log string, settings *Settings) {
	if s.witnesses == nil {
		s.witnesses = map[string][]witness{}
	}
	for _, c := range settings.Choices {
		all := s.witnesses[c.Key]
		if c.IsHard { // hard evidence is never outvoted by posture
			all = slices.DeleteFunc(all, func(w witness) bool { return !w.IsHard })
		}
		if !slices.ContainsFunc(all, func(w witness) bool { return w.Value == c.Value || w.IsHard && !c.IsHard }) {
			all = append(all, witness{c, log})
		}
		s.witnesses[c.Key] = all
	}
}

// Answers reports whether the study settles all that a log leaves open.
func (s *Study) Answers(questions []Question) bool {
	return !slices.ContainsFunc(questions, func(q Question) bool { return len(s.witnesses[q.Key]) == 0 })
}

// reconcile returns the verdict by which a log of the study is read. It is the same for all, or else a question.
func (s *Study) reconcile(key string, own verdict) verdict {
	if s == nil || len(s.witnesses[key]) == 0 {
		return own
	}
	first := s.witnesses[key][0]
	other := witness{own.Choice, "this one"}
	if len(s.witnesses[key]) > 1 {
		other = s.witnesses[key][1]
	}
	switch {
	case other.Value != "" && other.Value != first.Value && (other.IsHard || !first.IsHard):
		v := open(fmt.Sprintf("the %s of the logs with these columns, as %s shows %s but %s shows %s",
			units.Words(key), first.log, first.Value, other.log, other.Value), first.Value, other.Value)
		v.Question.Advice = "give FLAGS for all, or give each folder a heft.map"
		return v
	case own.Value == first.Value:
		return own
	}
	return sure(first.Value, "as %s shows, which has the same columns", first.log)
}
