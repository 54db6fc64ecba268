package tune

import (
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/xrinput"
)

// Verdict is what came of tuning.
type Verdict string

// The verdicts. Only Helps changes the profile.
const (
	Helps    Verdict = "helps"
	NoHelp   Verdict = "no_help"   // the fitted settings did not bring the held-out throws clearly nearer
	NoChange Verdict = "no_change" // the throws do not speak against the settings as they are
	TooFew   Verdict = "too_few"
)

// Status is what became of a setting.
type Status string

// The statuses.
const (
	Fitted    Status = "fitted"
	Uncertain Status = "uncertain" // changed, which helps; but the throws allow very different values
	Kept      Status = "kept"      // the throws give no reason to change it
	Untold    Status = "untold"    // left, since the throws cannot tell
	Fixed     Status = "fixed"     // by the user
)

// Finding is what the throws say about a setting.
type Finding struct {
	Start float64 `json:"start"`
	Value float64 `json:"value"`
	// Range has the lowest and highest values that the throws allow, at 95%. It is nil if the setting was not fitted.
	Range  *[2]float64 `json:"range"`
	Status Status      `json:"status"`
	Why    string      `json:"why,omitempty"`
}

// Findings are those of all the settings.
type Findings struct {
	Gain      Finding `json:"gain"`
	Lead      Finding `json:"release_lead"`
	Threshold Finding `json:"grip_opens"`
}

// All returns them by [Setting].
func (f *Findings) All() []*Finding { return []*Finding{&f.Gain, &f.Lead, &f.Threshold} }

// Result is the outcome of tuning, in metres and seconds.
type Result struct {
	Version int     `json:"heft_tune"`
	Verdict Verdict `json:"verdict"`
	Summary string  `json:"summary"`
	Logs    int     `json:"logs"`   // that could be read
	Throws  int     `json:"throws"` // with a target

	Profile  grip.Profile `json:"-"`
	Settings Findings     `json:"settings"`
	// Sooner is how much sooner the lead and the threshold together let go, in the mean, than at the start.
	Sooner float64 `json:"sooner"`

	// Before is with the settings at the start. After is with each throw's settings fitted
	// without it. Written is with Profile, which has seen them all. Too few have only Before.
	Before  Misses  `json:"before"`
	After   *Misses `json:"after"`
	Written *Misses `json:"written"`
	Nearer  int     `json:"nearer"` // throws, from Before to After
	Further int     `json:"further"`

	Notes []string `json:"notes"`
}

func newResult(recordings []*lab.Recording, start grip.Profile) *Result {
	r := &Result{Version: 1, Profile: start, Notes: []string{}}
	_, threshold := thresholdsOf(start)
	for i, value := range []float64{start.Gain, start.Lead, threshold} {
		*r.Settings.All()[i] = Finding{Start: value, Value: value, Status: Fixed}
	}
	left := -len(aimed(recordings))
	for _, recording := range recordings {
		if left += len(recording.Throws); recording.Err == nil {
			r.Logs++
		}
	}
	if left > 0 {
		r.note("Throws without a target are left out: %d.", left)
	}
	if slices.ContainsFunc(recordings, func(rec *lab.Recording) bool {
		return rec.Report.Grip == xrinput.GripPeaks && slices.ContainsFunc(rec.Throws, func(t *lab.Throw) bool { return !t.Timed })
	}) {
		r.note("Some releases were put at the hand's peak speed, not read from a button. A lead from those says nothing about a real grip.")
	}
	if start.AimAssist > 0 {
		r.note("The fit is made without the profile's aim assist. The misses are measured with it.")
	}
	return r
}

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Result) tooFew(free Settings) {
	r.Verdict = TooFew
	r.Summary = fmt.Sprintf("Too few throws to tell: %d with a target, and a fit needs at least %d. Record 40 or more, at near and far targets.", r.Throws, MinThrows)
	for s, finding := range r.Settings.All() {
		if free[s] {
			finding.Status = Untold
		}
	}
}

// conclude takes the settings of the fit to all the throws, if the folds' have helped.
func (r *Result) conclude(f *fit, free Settings, heldOut comparison) {
	start, fitted := r.Profile, f.profile(r.Profile)
	r.Nearer, r.Further = heldOut.nearer, heldOut.further
	tally := fmt.Sprintf("of %d throws, each left out of its fit, %d came nearer and %d went further", r.Throws, r.Nearer, r.Further)
	switch {
	case fitted.Gain == start.Gain && fitted.Lead == start.Lead && fitted.GripOpens == start.GripOpens:
		r.Verdict, r.Summary = NoChange, "Tuning does not help: these throws give no reason to change the settings."
	case heldOut.helps():
		r.Verdict, r.Summary, r.Profile = Helps, "Tuning helps: "+tally+".", fitted
	default:
		r.Verdict, r.Summary = NoHelp, "Tuning does not clearly help, so the settings are unchanged: "+tally+"."
	}
	_, r.Settings.Threshold.Value = thresholdsOf(r.Profile)
	r.Settings.Gain.Value, r.Settings.Lead.Value = r.Profile.Gain, r.Profile.Lead
	if r.Verdict == Helps {
		v := f.views[0]
		r.Sooner = fitted.Lead - start.Lead
		for i, a := range v.attempts {
			r.Sooner += (a.Moments[a.Opened].Time - v.opened[i]) / float64(r.Throws)
		}
	}
	r.explain(f, free)
}

// The widest ranges that count as knowing a setting.
const (
	tightGain = 1.2   // high over low
	tightLead = 0.025 // s
)

// explain gives each free setting its range and status, and says what to record next.
func (r *Result) explain(f *fit, free Settings) {
	gains, leads := f.ranges()
	spans := []span{gains, leads, f.thresholds}
	isLoose := Settings{Gain: gains.high/gains.low > tightGain, Lead: leads.width() > tightLead}
	if f.areAlike {
		isLoose[Gain], isLoose[Lead] = true, true
	}
	for s, finding := range r.Settings.All() {
		if !free[s] {
			continue
		}
		finding.Range = &[2]float64{math.Round(spans[s].low*1e4) / 1e4, math.Round(spans[s].high*1e4) / 1e4}
		switch isChanged := finding.Value != finding.Start; {
		case isChanged && isLoose[s]:
			finding.Status, finding.Why = Uncertain, "it helps throws like these, but they are too few or too alike to pin it down"
		case isChanged:
			finding.Status = Fitted
		case isLoose[s]:
			finding.Status, finding.Why = Untold, "the throws are too few or too alike to tell, so it is left as it was"
		case spans[s].clamp(finding.Start) != finding.Start:
			finding.Status, finding.Why = Kept, "the fit would move it, but that did not clearly help the throws left out"
		default:
			finding.Status, finding.Why = Kept, "the throws agree with it as it is"
		}
	}
	if free[Threshold] {
		r.explainThreshold(f, free)
	}
	r.advise(f, free, isLoose)
}

func (r *Result) explainThreshold(f *fit, free Settings) {
	switch finding := &r.Settings.Threshold; {
	case !slices.ContainsFunc(f.views[0].attempts, func(a *attempt) bool { return !a.Timed }):
		finding.Status, finding.Range, finding.Why = Untold, nil, "the trials table gives the releases, so the grip plays no part"
	case f.isStep:
		finding.Status, finding.Range, finding.Why = Untold, nil, "every threshold lets go in the same frame; record the grip's analogue value to tune it"
	case finding.Status == Kept && free[Lead] && f.views[0].threshold == finding.Start:
		finding.Status, finding.Why = Untold, "on these grips another threshold is only a delay, which the lead covers"
	}
}

func (r *Result) advise(f *fit, free, isLoose Settings) {
	const (
		hopeless = 0.25 // of the speed, or radians
		askew    = 0.05 // radians
	)
	v := f.views[0]
	var sides lab.Sample
	for _, s := range v.shots(f.chosen.lead) {
		sides = append(sides, s.aim.side)
	}
	switch isScattered := max(v.scatter.speed, v.scatter.pitch, v.scatter.side) > hopeless; {
	case isScattered:
		r.note("No setting takes these throws near their targets. Check the targets, their axes (--own-axes) and their order, with `heft throws`.")
	case sides.Quantile(0.25) > askew || sides.Quantile(0.75) < -askew:
		r.note("Most throws pass %.0f° to one side, which no setting corrects. Check where the targets are.", math.Abs(sides.Median())*180/math.Pi)
	}
	switch {
	case (isLoose[Gain] || isLoose[Lead]) && free[Gain] && free[Lead]:
		r.note("Gain and lead can make up for each other here. To tell them apart, record more throws that differ: " +
			"lobs and flat ones, overarm and underarm, near and far. Or --fix the one that you know.")
	case isLoose[Gain] || isLoose[Lead]:
		r.note("Four times as many throws would about halve the range.")
	}
	if early := f.earliness(); early > 0 {
		r.note("The grip seems to open about %.0f ms too soon, which a lead cannot undo. The other settings may be making up for it.", early*1000)
	}
	if v.leads.width() > 0 && r.Profile.Lead == grip.MaxLead || v.gains.width() > 0 && (r.Profile.Gain == grip.MinGain || r.Profile.Gain == grip.MaxGain) {
		r.note("A setting is at its limit. Check the log's units and clock with `heft inspect`.")
	}
}
