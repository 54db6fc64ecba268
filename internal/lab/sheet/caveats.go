package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/xrinput"
)

// Guesses returns a sentence for each convention that was inferred, once for all the logs that share it.
func Guesses(r *lab.Results) (sentences []string) {
	type group struct {
		first, flag string
		logs        int
	}
	var order []string
	groups := map[string]*group{}
	for _, log := range r.Logs {
		for _, guess := range log.Report.Guesses {
			what, _, _ := strings.Cut(guess, ", ") // Its reason follows the comma.
			if groups[what] == nil {
				groups[what] = &group{first: log.Path + ": " + guess}
				order = append(order, what)
			}
			if at := strings.LastIndex(guess, " (--"); at >= 0 {
				groups[what].flag = guess[at:]
			}
			groups[what].logs++
		}
	}
	for _, what := range order {
		if g := groups[what]; g.logs == 1 {
			sentences = append(sentences, g.first)
		} else {
			sentences = append(sentences, fmt.Sprintf("%d logs: %s%s", g.logs, strings.TrimSuffix(what, g.flag), g.flag))
		}
	}
	return sentences
}

// Warnings returns the study's warnings, and then at most so many of the logs'. If the logs have more, each kind is
// given once, and those about repairs come last, so that they do not push out a doubt about how a log was read.
func Warnings(r *lab.Results, most int) []string {
	var all []string
	var doubts, repairs tally
	for _, log := range r.Logs {
		all = append(all, log.Report.Warnings...)
		for _, defect := range log.Report.Defects {
			repairs.add(string(defect.Kind), log.Path, defect.String())
		}
		for _, warning := range log.Report.Warnings {
			if !slices.ContainsFunc(log.Report.Defects, func(d xrinput.Defect) bool { return d.String() == warning }) {
				doubts.add(strings.Map(dropDigit, strings.TrimPrefix(warning, log.Report.File)), log.Path, warning)
			}
		}
	}
	if len(all) <= most {
		return slices.Concat(r.Warnings, all)
	}
	shown := slices.Concat(doubts.sentences(), repairs.sentences())
	shown = shown[:min(len(shown), most)]
	return slices.Concat(r.Warnings, shown, []string{fmt.Sprintf("and %d more about the logs: --json and `heft inspect` list them all", len(all)-len(shown))})
}

func dropDigit(r rune) rune {
	if '0' <= r && r <= '9' {
		return -1
	}
	return r
}

// tally keeps the first sentence of each kind, and counts the logs that have one.
type tally struct {
	order []*kindOfWarning
	kinds map[string]*kindOfWarning
}

type kindOfWarning struct {
	first, lastLog string
	logs           int
}

func (t *tally) add(kind, log, sentence string) {
	if t.kinds == nil {
		t.kinds = map[string]*kindOfWarning{}
	}
	k := t.kinds[kind]
	if k == nil {
		k = &kindOfWarning{first: sentence}
		t.kinds[kind] = k
		t.order = append(t.order, k)
	}
	if k.lastLog != log {
		k.lastLog = log
		k.logs++
	}
}

func (t *tally) sentences() (sentences []string) {
	for _, k := range t.order {
		if k.logs > 1 {
			sentences = append(sentences, k.first+" (and the like in "+plural(k.logs-1, "more log")+")")
		} else {
			sentences = append(sentences, k.first)
		}
	}
	return sentences
}
