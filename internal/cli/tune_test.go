package cli_test

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/tune"
	"github.com/heftsim/heft/internal/lab/tune/practice"
	"github.com/heftsim/heft/scenarios"
)

func practiceLog(t *testing.T, seed uint64, throws int) string {
	t.Helper()
	var log strings.Builder
	session := practice.Sample()
	session.Seed, session.Throws = seed, throws
	if err := session.WriteLog(&log); err != nil {
		t.Fatal(err)
	}
	return log.String()
}

func TestTunedProfileGivesTheReportedMisses(t *testing.T) {
	inFolder(t, map[string]string{"play/a.jsonl": practiceLog(t, 1, 10), "play/b.jsonl": practiceLog(t, 2, 10), "play/bad.csv": "no,log\n"})
	tuning := []string{"tune", "play", "--target", "0,0,-5", "--json", "-o", "play/throw.json"}
	first := heft(t, 0, tuning...)
	contains(t, first.errs, "bad.csv", "wrote: play/throw.json")
	r := decode[tune.Result](t, first.out)
	profile, err := scenarios.LoadProfile("play/throw.json")
	if err != nil || r.Throws != 20 || math.Abs(profile.Gain-1.25) > 0.06 || math.Abs(profile.Lead-0.04) > 0.008 {
		t.Fatalf("got %+v and %v from %s", profile, err, first.out)
	}
	if again := heft(t, 0, tuning...); again != first || strings.Contains(first.errs, "progress") {
		t.Errorf("the first run says %v, and the second %v", first, again)
	}

	var misses lab.Sample
	measured := heft(t, 0, "throws", "play/a.jsonl", "play/b.jsonl", "--target", "0,0,-5", "--profile", "play/throw.json", "--json")
	for _, row := range decode[struct{ Rows []struct{ Error float64 } }](t, measured.out).Rows {
		misses = append(misses, row.Error)
	}
	if math.Abs(misses.Median()-*r.Written.Median) > 1e-5 || math.Abs(misses.Quantile(0.9)-*r.Written.P90) > 1e-5 {
		t.Errorf("heft throws has the misses %v, and tune said %s", misses, first.out)
	}
}

func TestTuneKeepsWhatIsFixed(t *testing.T) {
	inFolder(t, map[string]string{"a.jsonl": practiceLog(t, 1, 12), "old.json": `{"heft_profile":1,"aim_degrees":9}`})
	got := heft(t, 0, "tune", "a.jsonl", "--target", "0,0,-5", "--profile", "old.json", "--fix", "lead=41ms", "-o", "-")
	contains(t, got.out, `"release_lead": 0.041`, `"aim_degrees": 9`, `"gain": 1.2`)
	contains(t, got.errs, "fixed", "after, left out of the fit", "Tuning helps")
}

func TestTuneWritesNothingFromTooFew(t *testing.T) {
	inFolder(t, map[string]string{"a.jsonl": practiceLog(t, 1, 3)})
	got := heft(t, 0, "tune", "a.jsonl", "--target", "0,0,-5", "-o", "throw.json")
	contains(t, got.out, "Too few throws to tell: 3")
	if _, err := os.Stat("throw.json"); err == nil {
		t.Error("a profile was written")
	}
}

func TestTuneRefusesBadFlags(t *testing.T) {
	inFolder(t, nil)
	for args, want := range map[string]string{
		"a.jsonl":                   "--target X,Y,Z or --trials",
		"--target 0,0,-5":           "one log or more",
		"a.jsonl --target 0,0,-5":   "a.jsonl",
		"--fit spin":                `"spin" is no setting`,
		"--fix gain=0":              "more than 0",
		"--fix gain=NaN":            "from 0.1 to 10",
		"--fix gain=1,2":            "decimal point",
		"--fix lead=40":             "write 40ms",
		"--fit gain --fix gain":     "also in --fit",
		"--estimator centred":       "cannot throw",
		"--json -o -":               "standard output",
		"--save-sample a -o a":      "a file of its own",
		"--fit= --fix grip_opens=1": "0.01 to 0.95",
	} {
		contains(t, heft(t, 2, append([]string{"tune"}, strings.Fields(args)...)...).errs, want)
	}
}
