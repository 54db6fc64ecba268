package tune

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
)

// Verdict is what came of tuning.
type Verdict string

// The verdicts. Only Helps changes the profile.
const (
	Helps    Verdict = "helps"
	NoHelp   Verdict = "no_help"   // the fitted settings did not bring the held-out throws clearly nearer, or near at all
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
	// without it. Written is with Profile, which has seen them all. With too few throws there is only Before.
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
	untargeted := -len(aimed(recordings))
	for _, recording := range recordings {
		untargeted += len(recording.Throws)
		if recording.Err == nil {
			r.Logs++
		}
	}
	if untargeted > 0 {
		r.note("Throws without a target are left out: %d.", untargeted)
	}
	if slices.ContainsFunc(recordings, func(rec *lab.Recording) bool {
		return slices.ContainsFunc(rec.Throws, func(t *lab.Throw) bool { return t.Source == lab.Guessed })
	}) {
		r.note("Some releases were put at the hand's peak speed, not read from a button. A lead from those says nothing about a real grip.")
	}
	if rate := frameRate(recordings); start.Estimator != grip.Heft && rate > 0 {
		r.note("The logs have %.0f frames a second. Most toolkits' estimators average over a number of frames, so this gain may not hold at another rate.", rate)
	}
	if start.AimAssist > 0 {
		r.note("The fit is made without the profile's aim assist. The misses are measured with it.")
	}
	return r
}

// frameRate returns the median of the logs' frame rates, or NaN if none has a throw.
func frameRate(recordings []*lab.Recording) float64 {
	var rates lab.Sample
	for _, recording := range recordings {
		if len(recording.Throws) > 0 {
			rates = append(rates, recording.Report.Rate)
		}
	}
	return rates.Median()
}

func (r *Result) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Result) tooFew(free Settings) {
	r.Verdict = TooFew
	r.Summary = fmt.Sprintf("Too few throws to tell: %d with a target, and a fit needs at least %d. Record 40 or more, at near and far targets.", r.Throws, MinThrows)
	r.markUntold(free)
}

func (r *Result) markUntold(free Settings) {
	for s, finding := range r.Settings.All() {
		if free[s] {
			finding.Status = Untold
		}
	}
}

// conclude gives the verdict. It adopts the fit to all the throws only if the fits to the folds helped the throws that they left out.
func (r *Result) conclude(f *fit, free Settings, heldOut comparison) {
	start, fitted := r.Profile, f.profile(r.Profile)
	r.Nearer, r.Further = heldOut.nearer, heldOut.further
	tally := fmt.Sprintf("of %d throws, each left out of its fit, %d came nearer and %d went further", r.Throws, r.Nearer, r.Further)
	switch {
	case f.missesEverything():
		r.Verdict = NoHelp
		r.Summary = "Tuning does not help: no setting takes these throws near their targets. Check the targets, their axes (--own-axes) and their order."
		r.markUntold(free)
		return
	case fitted.Gain == start.Gain && fitted.Lead == start.Lead && fitted.GripOpens == start.GripOpens:
		r.Verdict = NoChange
		r.Summary = "Tuning does not help: these throws give no reason to change the settings."
	case heldOut.helps():
		r.Verdict, r.Summary = Helps, "Tuning helps: "+tally+"."
		r.Profile = fitted
	default:
		r.Verdict = NoHelp
		r.Summary = "Tuning does not clearly help, so the settings are unchanged: " + tally + "."
	}
	_, r.Settings.Threshold.Value = thresholdsOf(r.Profile)
	r.Settings.Gain.Value, r.Settings.Lead.Value = r.Profile.Gain, r.Profile.Lead
	if r.Verdict == Helps {
		v := f.models[0]
		r.Sooner = fitted.Lead - start.Lead
		for i, a := range v.attempts {
			r.Sooner += (a.Frames[a.Opened].Time - v.opened[i]) / float64(r.Throws)
		}
	}
	r.explain(f, free)
}
