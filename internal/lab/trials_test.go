package lab_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/labtest"
	"github.com/heftsim/heft/xrinput"
)

// outline lists each throw as "trial@time:line of its row", and then each miss.
func outline(log lab.Measured) string {
	var parts []string
	for _, t := range log.Throws {
		line := 0
		if t.Row != nil {
			line = t.Row.Line
		}
		parts = append(parts, fmt.Sprintf("%s@%.3f:%d", t.Trial, t.Time, line))
	}
	for _, miss := range log.Missing {
		parts = append(parts, miss.Note)
	}
	return strings.Join(parts, " ")
}

func TestRowsFindTheirThrows(t *testing.T) {
	toss := func() []xrinput.Frame { return labtest.Toss(from, velocity) }
	var (
		one    = labtest.Text(t, later(toss(), 100))
		twice  = labtest.Text(t, append(toss(), later(toss(), 2)...))
		trials = labtest.Text(t, toss(), toss(), toss())
		cut    = labtest.Text(t, toss()[:labtest.Rate-2])
		bare   = strings.NewReplacer(`,"grip":1`, "", `,"grip":0`, "").Replace(one)
	)
	for _, c := range []struct{ name, log, table, want string }{
		{"one row for all", twice, "file,x\na,1", "@1.000:2 @3.000:2"},
		{"in turn", twice, "file,x\na,1\na,2", "@1.000:2 @3.000:3"},
		{"by number", twice, "file,throw\na,2\na,1", "@1.000:3 @3.000:2"},
		{"too many", one, "file,x\na,1\na,2", "@1.000:0 no throw: none is paired with line 2"},
		{"by trial", trials, "file,trial\na,03\na,1\na,7", `1@1.000:3 2@3.000:0 3@5.000:2 no throw: the log has no trial "7"`},
		{"by trial, for any file", trials, "trial_num,x\n2,1\n7,1", "1@1.000:0 2@3.000:2 3@5.000:0"},
		{"a trial that only labels", one, "file,trial\na,9", "9@1.000:2"},
		{"an earlier release", one, "file,release\na,0.953", "@0.956:2"},
		{"a later release", one, "file,release (ms)\na,1104", "@1.100:2"},
		{"without buttons", bare, "file,release\na,0.9", "@0.900:2"},
		{"on the log's clock", one, "file,release_timestamp\na,100.9", "@0.900:2"},
		{"within each trial", trials, "file,trial,release\na,1,0.9\na,2,\na,3,1.1", "1@0.900:2 2@3.000:3 3@5.100:4"},
		{"on the log's clock, after a pause", labtest.Text(t, toss(), later(toss(), 10)), "file,release_timestamp\na,10.9", "2@10.900:2 no throw: the trials table marks no release"},
		{"only what is timed", twice, "file,release\na,2.9", "@2.900:2"},
		{"rounded past the end", cut, "file,release\na,0.97", "@0.967:2"},
		{"outside the log", one, "file,release\na,100.9", "no throw: the release at 100.9 s is outside"},
		{"at rest", one, "file,release\na,0.2", "no throw: at the release at 0.2 s, the hand was slower"},
		{"the wrong hand", one, "file,release,hand\na,1,L", "no throw: at the release"},
		{"never let go", cut, "", "no throw: a hand took hold"},
	} {
		got := outline(run(t, studyOf(c.log, "", c.table)))
		if strings.Contains(c.want, "no throw") { // only the start of a note is given
			got = got[:min(len(got), len(c.want))]
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestEveryTrialHasAnEntryInItsPlace(t *testing.T) {
	thrown := func() []xrinput.Frame { return labtest.Toss(from, velocity) }
	dropped := func() []xrinput.Frame { return labtest.Toss(from, geom.V(0, 0, -0.1)) }
	idle := thrown()
	for i := range idle {
		idle[i].Hands[xrinput.Right].Grip = 0
	}
	some, none := labtest.Text(t, dropped(), thrown(), idle, thrown()), labtest.Text(t, dropped(), dropped())
	for _, c := range []struct{ log, table, want string }{
		{some, "", "1:each release was slower| 2:| 3:no hand closed| 4:|"},
		{some, "file,x\na,A", "1:each release was slower|A 2:|A 3:no hand closed|A 4:|A"},
		{some, "file,trial,x\na,5,E\na,3,C\na,2,B", "1:each release was slower| 2:|B 3:no hand closed|C 4:no row| 5:the log has no trial|E"},
		{none, "", "1:each release was slower| 2:each release was slower|"},
		{none, "file,x\na,A", "1:each release was slower|A 2:each release was slower|A"},
	} {
		var pattern []string
		log := run(t, studyOf(c.log, "", c.table))
		for _, e := range log.Entries() {
			note := regexp.MustCompile("each release was slower|no hand closed|no row|the log has no trial|$").FindString(e.Note)
			pattern = append(pattern, e.Trial+":"+note+"|"+e.Cell("x"))
		}
		if got := strings.Join(pattern, " "); got != c.want {
			t.Errorf("with the table %q, got %q, want %q", c.table, got, c.want)
		}
	}
}

func TestEachThrowSaysWhereItsReleaseCameFrom(t *testing.T) {
	log := labtest.Text(t, labtest.Swing(1))
	for _, c := range []struct {
		hands xrinput.GripSource
		table string
		want  lab.ReleaseSource
	}{
		{"", "", lab.Button},
		{"", "file,release\na,1.35", lab.Marked},
		{xrinput.GripPeaks, "", lab.Guessed},
		{xrinput.GripPeaks, "file,release\na,1.35", lab.Marked},
	} {
		s := studyOf(log, "", c.table)
		s.Options.Log.Grip = c.hands
		if throws := run(t, s).Throws; len(throws) != 1 || throws[0].Source != c.want {
			t.Errorf("with the grip %q and the table %q, the throws are %+v", c.hands, c.table, throws)
		}
	}
}

func TestARowsTargetWinsOverTheStudys(t *testing.T) {
	toss := func() []xrinput.Frame { return labtest.Toss(from, velocity) }
	s := studyOf(labtest.Text(t, toss(), toss()), "", "trial,target_x (cm),target_y (cm),target_z (cm),upright\n1,50,150,-300,yes\n2,,,,")
	s.Target = &geom.Vec3{Z: -4}
	throws := run(t, s).Throws
	if *throws[0].Target != (lab.Target{Position: geom.V(0.5, 1.5, -3), Upright: true}) || *throws[1].Target != (lab.Target{Position: *s.Target}) {
		t.Errorf("the targets are %+v and %+v", throws[0].Target, throws[1].Target)
	}
}

func TestAThrowKeepsItsHandsFramesThroughALongLog(t *testing.T) {
	var frames []xrinput.Frame
	for i := range 8 {
		frames = append(frames, later(labtest.Toss(from, velocity), float64(2*i))...)
	}
	throws := studyOf(labtest.Text(t, frames), "", "").Replay(t.Context(), lab.Log{}).Throws
	if len(throws) != 8 {
		t.Fatalf("%d throws", len(throws))
	}
	for _, throw := range throws {
		moments, opened := throw.Frames, throw.Opened
		if moments[opened].Time != throw.Time || moments[opened].Grip != 0 || moments[opened-1].Grip != 1 ||
			moments[0].Time > throw.Time-lab.Before+0.02 || moments[len(moments)-1].Time < throw.Time+lab.After-0.02 {
			t.Errorf("the throw at %v s opens at %d of %d moments", throw.Time, opened, len(moments))
		}
		m := must(throw.Measure(throw.Launch(&grip.Profile{Gain: 2})))
		near(t, "the landing at twice the speed", m.Landing.Position, landing(velocity.Scale(2)), 1e-6)
	}
}

func TestQuantilesAreThoseOfR(t *testing.T) {
	s := lab.Sample{7, 1, 3, 15}
	if s.Median() != 5 || s.Quantile(0.25) != 2.5 || s.Quantile(1) != 15 {
		t.Errorf("got %v, %v and %v", s.Median(), s.Quantile(0.25), s.Quantile(1))
	}
}
