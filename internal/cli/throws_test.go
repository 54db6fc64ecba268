package cli_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/lab/labtest"
)

// flatToss leaves 1.266 m up at 4 m/s along −Z, and so lands 2 m on after 0.5 s.
func flatToss(t *testing.T) string {
	t.Helper()
	return labtest.Text(t, labtest.Toss(geom.V(0, 0.04+9.81/8, 0), geom.V(0, 0, -4)))
}

// throwRows parses a CSV into a map for each row.
func throwRows(t *testing.T, text string) (rows []map[string]string) {
	t.Helper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// hasCells checks a row against pairs such as "hand=right speed=4".
func hasCells(t *testing.T, row map[string]string, pairs string) {
	t.Helper()
	for pair := range strings.FieldsSeq(pairs) {
		name, want, _ := strings.Cut(pair, "=")
		got, has := row[name]
		a, errA := strconv.ParseFloat(got, 64)
		b, errB := strconv.ParseFloat(want, 64)
		if !has || got != want && (errA != nil || errB != nil || math.Abs(a-b) > 1e-3) {
			t.Errorf("%s: %s is %q, want %q", row["file"], name, got, want)
		}
	}
}

func TestThrowsGivesEachFileItsRows(t *testing.T) {
	log := flatToss(t)
	inFolder(t, map[string]string{
		"study/a.jsonl": log, "study/bad.jsonl": log + "{\n{\n", "study/deep/b.jsonl": log, "study/still.jsonl": strings.ReplaceAll(log, `"grip":1`, `"grip":0`),
		"study/trials.csv": "file,target_x,target_y,target_z,distance,who\na,0,0,-1.5,near,=1+1\nbad,0,0,-1,far,-3.5\ngone,0,0,-1,far,x\n",
	})
	args := []string{"throws", "study", "--trials", "study/trials.csv", "--target", "-0.1,0,0", "--estimator", "heft,unity-shipped", "-o", "study/out.csv"}
	heft(t, 0, args...)
	got := heft(t, 0, args...) // its own output is no log
	contains(t, got.errs, "no log was given for: gone (line 4)", "no row names:", "bad.jsonl:182")
	contains(t, got.out, "2 throws in 4 logs; 1 without a throw; 1 could not be read")
	rows := throwRows(t, read(t, "study/out.csv"))
	if len(rows) != 6 {
		t.Fatalf("%d rows: %v", len(rows), rows)
	}
	hasCells(t, rows[0], "file=study/a.jsonl throw=1 hand=right estimator=heft t=1 speed=4 landing_x=0 landing_y=0.04 landing_z=-2 distance=2 "+
		"error=0.5 range_error=0.5 lateral_error=0 note= table_distance=near who='=1+1")
	hasCells(t, rows[1], "estimator=unity-shipped speed=6 range_error=1.5")
	hasCells(t, rows[2], "file=study/bad.jsonl throw= speed= who=-3.5")
	hasCells(t, rows[3], "file=study/still.jsonl throw=")
	hasCells(t, rows[4], "file=study/deep/b.jsonl range_error=-0.1 lateral_error=2 who=")
	contains(t, rows[2]["note"]+rows[3]["note"], "bad.jsonl:182", "no hand closed")
}

func TestThrowsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	args := []string{"throws", labtest.Folder(t, 12), "--estimator", "all", "-o", "-"}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := heft(t, 0, args...).out
	if runtime.GOMAXPROCS(5); heft(t, 0, args...).out != alone || len(throwRows(t, alone)) != 12*11 {
		t.Errorf("the rows differ, or are %d", len(throwRows(t, alone)))
	}
}

func TestThrowsInALogsOwnAxes(t *testing.T) {
	text := "time,head_x,head_y,head_z,head_yaw,head_pitch,head_roll,right_x,right_y,right_z,right_grip\n"
	for i := range 100 { // in Unreal's centimetres, over a floor at 50, along +Y while facing that way
		text += fmt.Sprintf("%v,700,280,220,90,0,0,700,%v,%v,%d\n", float64(i)/100, 300+10*math.Tanh(float64(i-50)*0.04)*10, 54+981.0/8, 1-min(i/50, 1))
	}
	inFolder(t, map[string]string{"a.csv": text})
	args := []string{"throws", "a.csv", "--axes", "unreal", "--length-unit", "cm", "--angle-unit", "deg", "--floor", "0.5", "--align", "-o", "-"}
	ours := throwRows(t, heft(t, 0, args...).out)[0]
	own := throwRows(t, heft(t, 0, append(args, "--own-axes", "--target", "700,400,50")...).out)[0]
	distance, _ := strconv.ParseFloat(ours["distance"], 64)
	hasCells(t, ours, fmt.Sprintf("axes=openxr unit=m release_z=-0.2 landing_x=0 landing_z=%v", -0.2-distance))
	hasCells(t, own, fmt.Sprintf("axes=unreal unit=cm release_y=300 landing_x=700 landing_y=%v landing_z=54 range_error=%v lateral_error=0 target_y=400",
		300+100*distance, 100*distance-100))
}

// unityToss is a synthetic log in Unity's axes: a level throw along +Z at 5 m/s, which starts well behind the head.
func unityToss(frames int) string {
	text := "time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw,right_x,right_y,right_z,right_grip\n"
	for i := range frames {
		text += fmt.Sprintf("%v,0,1.6,0,0,0,0,1,0.2,1.3,%v,%d\n", float64(i)/100, 0.6+0.4*math.Tanh(float64(i-50)*0.1), 1-min(i/50, 1))
	}
	return text
}

func TestAStudyIsReadAlikeAndItsDoubtsComeFirst(t *testing.T) {
	files := map[string]string{"study/short.csv": unityToss(30), "study/t.csv": "file,target\n00.csv,0 0 2\n"}
	for i := range 12 {
		files[fmt.Sprintf("study/%02d.csv", i)] = unityToss(80) + "0.8,0,1"
	}
	inFolder(t, files)
	got := heft(t, 0, "throws", "study", "--target", "0.2,0,2", "-o", "-")
	contains(t, got.errs, "13 logs: axes: unity", "give --own-axes", "t.csv looks like a trials table", "(and the like in 11 more logs)")
	got = heft(t, 0, "throws", "study", "--target", "0.2,0,2", "--own-axes", "-o", "-")
	if hasCells(t, throwRows(t, got.out)[0], "axes=unity release_z=0.6 lateral_error=0"); strings.Contains(got.errs, "--own-axes") {
		t.Errorf("the warnings are %s", got.errs)
	}
}

func TestThrowsAsATableJSONAndAPage(t *testing.T) {
	const name = "<script>a&b.jsonl"
	inFolder(t, map[string]string{name: flatToss(t), "t.csv": "file,<i>who\n" + name + ",\"<img src=x>\x1b[2J\"\n"})
	args := []string{"throws", name, "--trials", "t.csv", "--target", "0,1,-1", "--upright"}
	contains(t, heft(t, 0, args...).out, "high", "-0.04", `<img src=x>\x1b[2J`, "1 throw in 1 log.")

	rows := decode[struct{ Rows []map[string]any }](t, heft(t, 0, append(args, "--json", "-o", "r.html")...).out).Rows
	if len(rows) != 1 || rows[0]["file"] != name || rows[0]["range_error"] != nil || math.Abs(rows[0]["crossing_z"].(float64)+1) > 1e-9 {
		t.Errorf("the rows are %v", rows)
	}
	page := read(t, "r.html")
	contains(t, page, "&lt;script&gt;a&amp;b.jsonl", "&lt;img src=x&gt;", "&lt;i&gt;who", "Crossings of the upright target", "ultimatexr")
	isThere := func(text string) bool { return strings.Contains(page, text) }
	if strings.Count(page, "<svg") != 7 || slices.ContainsFunc([]string{"<script", "<img", "<link", "href=", "NaN", "ZgotmplZ"}, isThere) {
		t.Errorf("the page has %d plots, or needs or runs something", strings.Count(page, "<svg"))
	}
}

func TestThrowsRefusesBadInputAndLeavesFilesAlone(t *testing.T) {
	const old = "file,trial,throw,hand,estimator,t,old"
	inFolder(t, map[string]string{"a.jsonl": flatToss(t), "junk.txt": "junk", "out.csv": old, "t.csv": "file,release\na,x\n", "u.csv": "file,x\na,1\n"})
	for line, want := range map[string]string{
		"":                                "one log or more",
		"junk.txt none.jsonl":             "no log could be read",
		"a.jsonl --target 1,2":            "three numbers",
		"a.jsonl --target 1,2,NaN":        "three numbers",
		"a.jsonl --upright":               "needs --target",
		"a.jsonl --estimator unit":        `"unity"`,
		"a.jsonl --trials t.csv":          `t.csv:2: column "release"`,
		"a.jsonl --scene practise":        "practice",
		"a.jsonl -o out.xlsx":             "must end in",
		"a.jsonl --json -o -":             "cannot both",
		"-o u.csv a.jsonl --trials u.csv": "this is an input",
	} {
		contains(t, heft(t, 2, slices.Concat([]string{"throws"}, strings.Fields(line), []string{"-o", "out.csv"})...).errs, want)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	code := cli.Main(ctx, []string{"throws", "a.jsonl", "-o", "out.csv", "-o", "new.html"}, io.Discard, io.Discard)
	if entries, _ := os.ReadDir("."); code != 130 || len(entries) != 5 || read(t, "out.csv") != old {
		t.Errorf("an interrupt gives status %d, and leaves %v", code, entries)
	}
}

func TestThrowsWarnsOfAStudyThatLooksMisread(t *testing.T) {
	table := func(unit string, scale float64) string {
		text := fmt.Sprintf("time,right_x (%[1]s),right_y (%[1]s),right_z (%[1]s),right_grip\n", unit)
		for i := range 60 {
			text += fmt.Sprintf("%v,0,%v,%v,%d\n", float64(i)/100, scale, -scale*math.Tanh(float64(i-30)*0.04), 1-min(i/30, 1))
		}
		return text
	}
	inFolder(t, map[string]string{"a.csv": table("m", 1), "b.csv": table("cm", 100)})
	contains(t, heft(t, 0, "throws", "a.csv", "b.csv", "--axes", "openxr", "--target", "0,1.5,-2").errs,
		"a.csv was read as m, but b.csv as cm", "give --upright", "guessed: 2 logs: time unit: s (--time-unit)")
}

// The log's poses move at 5 m/s, and its runtime says 6.
func TestThrowsGivesSteamVRTheRuntimesVelocity(t *testing.T) {
	inFolder(t, map[string]string{"a.jsonl": strings.ReplaceAll(toss(), `,"grip"`, `,"velocity":[0,3.6,-4.8],"grip"`)})
	rows := decode[struct{ Rows []struct{ Speed float64 } }](t, heft(t, 0, "throws", "a.jsonl", "--json", "--estimator", "steamvr-short,runtime,steamvr-shipped").out).Rows
	for i, want := range []float64{5, 6, 6.6} {
		if math.Abs(rows[i].Speed-want) > 1e-6 {
			t.Errorf("row %d has %v m/s, want %v", i, rows[i].Speed, want)
		}
	}
}
