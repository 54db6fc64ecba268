package cli_test

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/lab/tune"
)

// All twenty throws of this synthetic log go through the middle of a hoop.
func TestThrowsThroughAHoopHitItAndTuneFindsTheirGain(t *testing.T) {
	t.Chdir(filepath.Join("testdata", "lab"))
	study := []string{"hoop-throws.jsonl.gz", "--scene", "hoop.yaml", "--target", "0,3.05,-4.2"}
	got := heft(t, 0, slices.Concat([]string{"throws", "-o", "-"}, study)...)
	rows := throwRows(t, got.out)
	if len(rows) != 20 || strings.Contains(got.errs, "--upright") {
		t.Fatalf("there are %d rows, and the warnings %s", len(rows), got.errs)
	}
	for _, row := range rows {
		hasCells(t, row, "release=button crossing_y=3.05 landing_y=0.12 height_error= note=")
		if miss := decode[float64](t, row["error"]); miss > 0.01 {
			t.Errorf("throw %s misses by %v m", row["throw"], miss)
		}
	}
	r := decode[tune.Result](t, heft(t, 0, slices.Concat([]string{"tune", "--json", "--profile", "hoop-weak-profile.json"}, study)...).out)
	if r.Verdict != tune.Helps || math.Abs(r.Settings.Gain.Value-1) > 0.005 || *r.After.Median > 0.02 {
		t.Errorf("tuning gives %+v", r)
	}
}

// uxfTrial is a synthetic file of UXF's, in Unity's axes. The hand moves level along +Z, and
// is fastest 0.5 s after the start, at a height from which a ball falls for 0.5 s.
func uxfTrial(start, speed float64) string {
	text := "time,pos_x,pos_y,pos_z,rot_x,rot_y,rot_z\n"
	for i := range 100 {
		since := float64(i) / 100
		text += fmt.Sprintf("%.2f,0.25,%v,%.7f,330,%v,32\n", start+since, 0.04+9.81/8, speed*0.2*math.Tanh((since-0.5)/0.2), 327+since)
	}
	return text
}

// uxfStudy has two participants with nine trials each, who come nearer to a target 2 m away. The first one's
// trial 4 has no file.
func uxfStudy(releaseColumn string, release func(start float64) float64) map[string]string {
	files := map[string]string{}
	for p, ppid := range []string{"P10", "=P2</text><script>"} {
		folder := fmt.Sprintf("study/p%d/S001/", p)
		table := "experiment,ppid,session_num,trial_num,start_time,end_time,file,target_x,target_y,target_z," + releaseColumn + ",hand_movement_location_0\n"
		for trial := 1; trial <= 9; trial++ {
			start, name := float64(10*trial), fmt.Sprintf("trackers/hand_movement_T%03d.csv", trial)
			table += fmt.Sprintf("darts,%s,1,%d,%v,%v,board.png,0.25,0,2,%v,%s\n", ppid, trial, start, start+1, release(start), name)
			if p > 0 || trial != 4 {
				files[folder+name] = uxfTrial(start, 4+0.1*float64((p+1)*(9-trial)))
			}
		}
		files[folder+"trial_results.csv"] = table
	}
	return files
}

func TestAUXFSessionsResultsAreJoinedUnasked(t *testing.T) {
	for _, c := range []struct {
		name, column, source string
		release              func(start float64) float64
	}{
		{"on Unity's clock", "release_time", "marked", func(start float64) float64 { return start + 0.5 }},
		{"from the trial's start", "release_time", "marked", func(float64) float64 { return 0.5 }},
		{"on neither clock", "release_time", "guessed", func(start float64) float64 { return 1000 * start }},
		{"without releases", "score", "guessed", func(float64) float64 { return 1 }},
	} {
		t.Run(c.name, func(t *testing.T) {
			inFolder(t, uxfStudy(c.column, c.release))
			got := heft(t, 0, "throws", "study", "-o", "-")
			rows := throwRows(t, got.out)
			if len(rows) != 18 {
				t.Fatalf("there are %d rows: %s", len(rows), got.errs)
			}
			hasCells(t, rows[3], "trial=4 throw= ppid=P10 start_time=40")
			hasCells(t, rows[8], "trial=9 ppid=P10 table_file=board.png target_z=-2 table_target_z=2 lateral_error=0 release="+c.source)
			hasCells(t, rows[9], "trial=1 ppid='=P2</text><script>")
			if _, has := rows[0]["hand_movement_location_0"]; has || decode[float64](t, rows[8]["error"]) > 0.05 {
				t.Errorf("the row is %v", rows[8])
			}
			if strings.Contains(got.errs, "Every release is guessed") != (c.source == "guessed") ||
				strings.Contains(got.errs, "which clock") != (c.name == "on neither clock") {
				t.Errorf("the warnings are %s", got.errs)
			}
		})
	}
}

func TestAUXFSessionJoinsSingleFilesAndATrialsTable(t *testing.T) {
	files := uxfStudy("release_time", func(start float64) float64 { return start + 0.5 })
	files["t.csv"] = "file,condition,target_x,target_y,target_z\np1/S001,late,0,0,-9\n"
	files["study/p0/S001/trial_results.csv"] = strings.Replace(files["study/p0/S001/trial_results.csv"], "0.25,0,2", "left,0,2", 1)
	inFolder(t, files)
	got := heft(t, 0, "throws", "study", "--trials", "t.csv", "-o", "-")
	contains(t, got.errs, `trial_results.csv:2: column "target_x"`, "its targets and releases are not used")
	rows := throwRows(t, got.out)
	hasCells(t, rows[0], "ppid=P10 condition= target_z= release=guessed")
	hasCells(t, rows[17], "trial=9 condition=late target_z=-9 session_num=1 release=marked")

	rows = throwRows(t, heft(t, 0, "throws", "study/p1/S001/trackers/hand_movement_T002.csv", "-o", "-").out)
	if hasCells(t, rows[0], "trial=2 start_time=20 release=marked"); len(rows) != 1 {
		t.Errorf("one trial's file has %d rows", len(rows))
	}
}

func TestAUXFSessionsTargetsCanBeUprightAndTunedFor(t *testing.T) {
	inFolder(t, uxfStudy("release_time", func(start float64) float64 { return start + 0.5 }))
	// The slowest throws fall short of the plane, so some groups have no error.
	rows := throwRows(t, heft(t, 0, "throws", "study", "--upright", "--by", "trial", "-o", "-", "-o", "r.html").out)
	hasCells(t, rows[0], "target=upright crossing_z=-2")
	if r := decode[tune.Result](t, heft(t, 0, "tune", "study", "--json").out); r.Throws != 17 {
		t.Errorf("tuning gives %+v", r)
	}
	contains(t, heft(t, 2, "tune", "study/none.csv").errs, "aimed at")
}

func TestThrowsAreGroupedAndShowLearning(t *testing.T) {
	inFolder(t, uxfStudy("release_time", func(start float64) float64 { return start + 0.5 }))
	type group struct {
		Values  []string
		Throws  int
		Missing int     `json:"without_a_throw"`
		First   float64 `json:"median_error_first_third"`
		Last    float64 `json:"median_error_last_third"`
	}
	type results struct {
		Groups []struct {
			By     []string
			Groups []group
		}
	}
	unasked := decode[results](t, heft(t, 0, "throws", "study", "--json", "-o", "r.html").out).Groups[0]
	if !slices.Equal(unasked.By, []string{"ppid"}) || len(unasked.Groups) != 2 {
		t.Fatalf("the first grouping is %+v", unasked)
	}
	// Each 0.1 m/s too many is 0.05 m too far.
	for i, want := range []group{{nil, 9, 0, 0.7, 0.1}, {nil, 8, 1, 0.375, 0.025}} {
		got := unasked.Groups[i]
		if got.Throws != want.Throws || got.Missing != want.Missing || math.Abs(got.First-want.First) > 0.02 || math.Abs(got.Last-want.Last) > 0.02 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	page := read(t, "r.html")
	contains(t, page, "Learning over the trials", "<summary>By ppid</summary>", "=P2&lt;/text&gt;&lt;script&gt;</text>")
	if strings.Contains(page, "<script") || strings.Contains(page, "NaN") || strings.Contains(page, "guessed for") {
		t.Error("the page runs a user's text, has no number somewhere, or speaks of guesses")
	}

	asked := decode[results](t, heft(t, 0, "throws", "study", "--json", "--by", "PPID, start_time", "--by", "release").out).Groups
	if len(asked) != 2 || len(asked[0].Groups) != 18 || !slices.Equal(asked[0].Groups[9].Values, []string{"P10", "10"}) {
		t.Errorf("the groupings are %+v", asked)
	}
	contains(t, heft(t, 0, "throws", "study", "--by", "ppid").out, "error, first third")
	contains(t, heft(t, 2, "throws", "study", "--by", "pid").errs, `no column "pid"`, "ppid")
}

func TestATableAndAReportSayThatReleasesAreGuessed(t *testing.T) {
	inFolder(t, map[string]string{"a.jsonl": flatToss(t)})
	contains(t, heft(t, 0, "throws", "a.jsonl", "--grip", "peaks").out, " guessed ", "Every release is guessed")
	heft(t, 0, "throws", "a.jsonl", "--grip", "peaks", "-o", "r.html", "-o", "r.csv")
	contains(t, read(t, "r.html"), `<p class="caution">Every release is guessed`, "<td>guessed</td>")
	// The results can serve as a trials table, though their column "release" is no time.
	hasCells(t, throwRows(t, heft(t, 0, "throws", "a.jsonl", "--trials", "r.csv", "-o", "-").out)[0], "release=button table_release=guessed")
}

func TestABodysOwnProfileIsMeasuredAndTuned(t *testing.T) {
	const scene = "heft: 1\nthrow: {gain: 3, grip_opens: 0.5}\nsupply: {name: dart, shape: {sphere: 0.04}, mass: 0.145, layer: darts, ignores: [darts], throw: %s}"
	inFolder(t, map[string]string{
		"a.jsonl": flatToss(t), "play.jsonl": practiceLog(t, 1, 20), "half.json": `{"heft_profile": 1, "gain": 0.5}`,
		"own.yaml": fmt.Sprintf(scene, "{gain: 1.5}"), "tuned.yaml": fmt.Sprintf(scene, "dart.json"),
	})
	measure := func(flags ...string) outcome {
		return heft(t, 0, slices.Concat([]string{"throws", "a.jsonl", "--scene", "own.yaml", "-o", "-"}, flags)...)
	}
	hasCells(t, throwRows(t, measure().out)[0], "speed=6")
	got := measure("--profile", "half.json")
	hasCells(t, throwRows(t, got.out)[0], "speed=6")
	contains(t, got.errs, "dart-1 has a throw profile of its own")
	hasCells(t, throwRows(t, measure("--profile", "half.json", "--body", "dart").out)[0], "speed=2 distance=1")
	contains(t, heft(t, 2, "throws", "a.jsonl", "--scene", "own.yaml", "--body", "ball").errs, `no body or supply named "ball"`)

	tuning := []string{"tune", "play.jsonl", "--scene", "own.yaml", "--target", "0,0,-5", "--json", "-o", "dart.json"}
	contains(t, heft(t, 2, tuning...).errs, "--body NAME")
	r := decode[tune.Result](t, heft(t, 0, append(tuning, "--body", "dart")...).out)
	if r.Settings.Gain.Start != 1.5 || math.Abs(r.Settings.Gain.Value-1.25) > 0.06 || r.Settings.Threshold.Status != tune.Fixed {
		t.Fatalf("tuning gives %+v", r)
	}
	after := decode[struct {
		Estimators []struct {
			Error float64 `json:"median_error"`
		}
	}](t, heft(t, 0, "throws", "play.jsonl", "--scene", "tuned.yaml", "--target", "0,0,-5", "--json").out)
	if miss := after.Estimators[0].Error; math.Abs(miss-*r.Written.Median) > 1e-4 {
		t.Errorf("with the tuned file as the body's profile the miss is %v, and tune said %v", miss, *r.Written.Median)
	}
}

// logCase returns the path of one of the reader's synthetic logs.
func logCase(name string) string {
	return filepath.Join("..", "..", "xrinput", "testdata", "cases", name)
}

// These synthetic darts peak at 2.4, 3.6 and 2.6 m/s, and have no buttons.
func TestEachSlowTrialGivesItsBestSwing(t *testing.T) {
	darts := logCase("uxf_darts")
	files, _ := filepath.Glob(filepath.Join(darts, "*.csv"))
	check := func(args ...string) {
		t.Helper()
		rows := throwRows(t, heft(t, 0, slices.Concat([]string{"throws", "-o", "-"}, args)...).out)
		if len(rows) != 3 {
			t.Fatalf("%v gives %d rows", args, len(rows))
		}
		for i, want := range []float64{2.4, 3.6, 2.6} {
			if rows[i]["release"] != "guessed" || math.Abs(decode[float64](t, rows[i]["peak_speed"])-want) > 0.1 {
				t.Errorf("%v gives the row %v", args, rows[i])
			}
		}
	}
	check(darts)
	check(files...)

	renamed := map[string]string{"trials.csv": "file,trial\na,1\nb,2\nc,3\n", "people.csv": "file,who\na,A\nb,B\nc,C\n"}
	for i, file := range files {
		renamed[string(rune('a'+i))+".csv"] = read(t, file)
	}
	inFolder(t, renamed)
	check("a.csv", "b.csv", "c.csv", "--trials", "trials.csv")
	check("a.csv", "b.csv", "c.csv", "--trials", "people.csv")
}

func TestATrackersTwitchIsNoThrow(t *testing.T) {
	rows := throwRows(t, heft(t, 0, "throws", logCase("twitch.csv"), "-o", "-").out)
	if len(rows) != 1 || rows[0]["throw"] != "" || !strings.HasPrefix(rows[0]["note"], "no throw") {
		t.Errorf("the rows are %v", rows)
	}
}

func TestAnUnclearLogStopsAStudy(t *testing.T) {
	still := "time,right_x,right_y,right_z\n0,0.2,1,0.3\n0.01,0.2,1.001,0.3\n0.02,0.2,1.002,0.3\n"
	inFolder(t, map[string]string{"study/a.jsonl": flatToss(t), "study/b.csv": still, "study/c.csv": still})
	for _, command := range [][]string{{"throws", "study", "-o", "out.csv"}, {"tune", "study", "--target", "0,0,-2", "-o", "out.csv"}} {
		got := heft(t, 2, command...)
		contains(t, got.errs, "b.csv", "--axes", "2 of the 3 logs are unclear")
		if written, _ := filepath.Glob("out*"); len(written) > 0 || strings.Contains(got.errs, "c.csv") {
			t.Errorf("%v writes %v, and says %s", command, written, got.errs)
		}
	}
}
