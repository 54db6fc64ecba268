package xrinput_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

const racketMapping = `# one hand, and no clock
rate: 80
axes: unity
trial: Wurf
right:
  position: [A, B, C]
  rotation: Drehung
  release: Phase=Released
`

var racketTable = table("Wurf;A;B;C;Drehung.x;Drehung.y;Drehung.z;Phase", "1;<right upos ;>;<right ueuler ;>;<state>")

func TestAMappingCoversWhatNamesDoNotSay(t *testing.T) {
	for name, c := range map[string][2]string{
		"a release, a trial and a rate": {racketMapping, racketTable},
		"nested JSON Lines": {
			"time: meta.when\nhead.position: d.0.a\nhead.rotation: d.0.b\nright.position: d.1.a\nright.rotation: d.1.b\nright.grip: d.1.keys[1]",
			rows(`{"meta":{"when":<ms>},"d":[{"a":[<head pos>],"b":[<head wxyz>]},{"a":[<right pos>],"b":[<right wxyz>],"keys":[1,<grip>]}]}`, 0, personFrames),
		},
		"no header, and numbered devices": {
			"header: [t, who, x, y, z, qx, qy, qz, qw, grip]\ndevice: who\nhead.name: 0\nleft.name: 1\nright.name: 2",
			rows("<s>,0,<head pos>,<head xyzw>,0\n<s>,1,<left pos>,<left xyzw>,0\n<s>,2,<right pos>,<right xyzw>,<grip>", 0, personFrames),
		},
		"a release of either hand": {"release: event=released", table(plainNames+",event", strings.Replace(plainRow, "<left pos>", "2.1,1.2,0.6", 1)+",<state>")},
		"a button's range":         {"button_range: 95", strings.ReplaceAll(table(plainNames+",right_grip", plainRow+",<grip>"), ",0.95\n", ",95\n")},
		"header rows to join": {"header_rows: [2, 3, 4]", "a title\n,Head,,,,,,,Right\n,pos,,,rot,,,,pos,,,rot,,,,grip\n" +
			table("t,x,y,z,x,y,z,w,x,y,z,x,y,z,w,value", "<s>,<head pos>,<head xyzw>,<right pos>,<right xyzw>,<grip>")},
		"events among the rows": {"right.grip: what=take and who=R until what=drop and who=R", plainNames + ",what,who\n" + rows(plainRow+",,", 0, 40) +
			rows(plainRow+",take,R", 40, 41) + rows(plainRow+",drop,L", 41, 80) + rows(plainRow+",drop,R", 80, personFrames)},
		"lists of numbers":     {"header: [" + plainNames + ", right_grip]", `{"rows":[` + list("["+plainRow+",<grip>]", 0, personFrames) + "]}"},
		"a matrix in columns":  {"right.position: [a,b,c,d,e,f,g,h1,i,j,k,l1]\naxes: openxr", table("time,a,b,c,d,e,f,g,h1,i,j,k,l1,grip", "<s>,<right rows>,<grip>")},
		"a column passed over": {"right.grip: none", table(plainNames+",right_grip,right_trigger", plainRow+",firm,<held>")},
	} {
		t.Run(name, func(t *testing.T) {
			l := parse(c[1], mapping(t, c[0]))
			l.isPerson(t, 1e-5, "right")
			l.holds(t)
		})
	}
}

func TestOptionsOverrideAMapping(t *testing.T) {
	options := mapping(t, strings.Replace(racketMapping, "unity", "unreal", 1))
	options.Axes = xrinput.Unity
	parse(racketTable, options).isPerson(t, 1e-5, "right")
}

func TestWithoutAClockNothingIsCarriedFromTrialToTrial(t *testing.T) {
	_, again, _ := strings.Cut(strings.ReplaceAll(racketTable, "\n1;", "\n2;"), "\n")
	ruled := rows("<right upos>", 0, personFrames) + "*****\n"
	for _, l := range []log{
		parse(racketTable+again, mapping(t, racketMapping)),
		parse(ruled+ruled, mapping(t, "header: [x, y, z]\nrate: 80\naxes: unity")),
	} {
		if start := l.must(t).frames[personFrames]; l.Trials != 2 || start.Event != xrinput.Recenter || !start.Hands[xrinput.Right].Jumped {
			t.Errorf("the second trial starts with %+v, in %+v", start, l.Report)
		}
	}
}

func TestAColumnThatAMappingNamesMustBeThere(t *testing.T) {
	parse(racketTable, mapping(t, strings.Replace(racketMapping, "Phase", "Phaze", 1))).refused(t, "log:1: ", `right.release (map:8): no such column "Phaze": did you mean "Phase"?`)
	parse(racketTable, mapping(t, "right.position: [A, B, D]")).refused(t, "log:1: ", `no such column "D"`)
	parse(rows(nestedRow, 0, 400), mapping(t, "right.trigger: pull")).refused(t, "log: ", `no such column "pull"`)
}

func TestBadMappingsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "map: the mapping is empty",
		"rate: 90\nrigth.grip: g":   `map:2: unknown key "rigth.grip": did you mean "right.grip"?`,
		"rate: 90\nrate: 72":        "map:2: rate is given twice",
		"rate: fast":                "map:1: rate must be a number",
		"rate: 72,5":                "map:1: rate takes one value",
		"axes: maya":                "map:1: unknown axes",
		"euler: xxy":                "map:1: unknown order",
		"left:\n  position: [a, b]": "map:2: left.position has 2 columns",
		"time:":                     "map:1: time has an empty value",
		`{"rate": 90}`:              `map:1: expected one "key: value" a line`,
		strings.Repeat("#\n", 2000): "limit of 1000 lines",
	} {
		if _, err := xrinput.ReadMapping(strings.NewReader(text), "map"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
}

// inAxes writes the person with +X, +Y and +Z along the directions that a code names.
func inAxes(code string) string {
	directions := map[byte]geom.Vec3{'r': xAxis, 'l': xAxis.Neg(), 'u': yAxis, 'd': yAxis.Neg(), 'b': zAxis, 'f': zAxis.Neg()}
	x, y, z := directions[code[0]], directions[code[1]], directions[code[2]]
	text := plainNames + "\n"
	for frame := range personFrames {
		text += fmt.Sprint(float64(frame) / personRate)
		for _, device := range []string{"head", "left", "right"} {
			pose := figureAt(device, float64(frame)/personRate).pose()
			p, v := pose.Position, pose.Rotation.Vec().Scale(x.Cross(y).Dot(z))
			text += fmt.Sprintf(",%v,%v,%v,%v,%v,%v,%v", p.Dot(x), p.Dot(y), p.Dot(z), v.Dot(x), v.Dot(y), v.Dot(z), pose.Rotation.W)
		}
		text += "\n"
	}
	return text
}

func TestEachOfThe48AxesIsReadRightlyOrAskedAbout(t *testing.T) {
	var inferred []string
	for _, order := range []string{"012", "021", "102", "120", "201", "210"} {
		for signs := range 8 {
			code := ""
			for axis, line := range order {
				code += string("rludbf"[2*int(line-'0')+signs>>axis&1])
			}
			text := inAxes(code)
			parse(text, mapping(t, "axes: "+code)).isPerson(t, 1e-9)
			if l := parse(text, xrinput.Options{}); l.err == nil {
				l.isPerson(t, 1e-9)
				inferred = append(inferred, code)
			} else {
				l.asked(t, "--axes")
			}
		}
	}
	if slices.Sort(inferred); fmt.Sprint(inferred) != "[flu fru luf rdf rfu rub ruf]" {
		t.Errorf("the axes that are inferred are %v, want those with names", inferred)
	}
}

func TestHandsMayBeRelativeToAMovingRigOrToTheHead(t *testing.T) {
	rigAt := func(time float64) geom.Pose {
		return geom.Pose{Position: geom.V(5+time, 0, -3), Rotation: turn(yAxis, 70+5*time)}
	}
	numbers := func(p geom.Pose) string {
		return strings.NewReplacer("[", ",", " ", ",", "]", "").Replace(fmt.Sprint(p.Position.Array()) + fmt.Sprint(p.Rotation.Array()))
	}
	for says, frameAt := range map[string]func(float64) geom.Pose{
		"rig:\n  position: [a, 0, c]\n  rotation: turn": rigAt,
		"relative_to: head":                             func(time float64) geom.Pose { return figureAt("head", time).pose() },
	} {
		text := plainNames + ",a,b,c,turn.x,turn.y,turn.z,turn.w\n"
		for frame := range personFrames {
			time := float64(frame) / personRate
			text += fmt.Sprint(time) + numbers(figureAt("head", time).pose())
			text += numbers(frameAt(time).Local(figureAt("left", time).pose())) + numbers(frameAt(time).Local(figureAt("right", time).pose())) + numbers(rigAt(time)) + "\n"
		}
		parse(text, xrinput.Options{}).asked(t, "relative_to: head")
		for _, f := range parse(text, mapping(t, says+"\naxes: openxr")).must(t).frames {
			samePose(t, "the head", f.Origin.Mul(f.Head.Pose), figureAt("head", f.Time).pose(), 1e-7)
			samePose(t, "the hand", f.Origin.Mul(f.Hands[xrinput.Left].Pose), figureAt("left", f.Time).pose(), 1e-7)
		}
	}
}

func writeFiles(t *testing.T, files map[string]string) (root string) {
	t.Helper()
	root = t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		_ = os.MkdirAll(filepath.Dir(path), 0o755) // WriteFile fails too
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestAMappingBesideTheLogsNeedsNoFlag(t *testing.T) {
	own := parse(racketTable, mapping(t, racketMapping)).must(t).frames
	root := writeFiles(t, map[string]string{
		"heft.map": racketMapping, "p1/s1/a.csv": racketTable, "copy.csv": asCSV(t, own, ""), "copy.jsonl": asHeft(t, own),
		"c.csv": "a,b\n", "b.csv": strings.Replace(racketTable, "Drehung", "Lage", 3), "b.map": strings.Replace(racketMapping, "Drehung", "Lage", 1),
	})
	drain(xrinput.Open(filepath.Join(root, "c.csv"), xrinput.Options{})).refused(t, root, "by the mapping "+filepath.Join(root, "heft.map"))
	for _, name := range []string{"p1/s1/a.csv", "b.csv", "copy.csv", "copy.jsonl"} {
		l := drain(xrinput.Open(filepath.Join(root, name), xrinput.Options{}))
		l.isPerson(t, 1e-5, "right")
		if isUsed := strings.Contains(strings.Join(l.Guesses, ""), ".map, as it lies beside"); isUsed == strings.HasPrefix(name, "copy") {
			t.Errorf("%s has the guesses %q", name, l.Guesses)
		}
	}
}

func TestADraftMappingReadsTheLogAsItWasRead(t *testing.T) {
	for name, text := range layouts() {
		draft, isOpen, err := xrinput.DraftMapping(filepath.Join(writeFiles(t, map[string]string{"log": text}), "log"), xrinput.Options{})
		if err != nil || isOpen {
			t.Fatalf("%s: %v, with\n%s", name, err, draft)
		}
		if got := parse(text, mapping(t, draft)); got.err != nil || !slices.Equal(got.frames, parse(text, xrinput.Options{}).frames) {
			t.Errorf("%s: the frames differ (%v), with\n%s", name, got.err, draft)
		}
	}
}

func TestADraftMappingMarksWhatIsOpen(t *testing.T) {
	text := table("time,x,y,z,qx,qy,qz,qw", "<s>,<right upos>,<right uquat>")
	root := writeFiles(t, map[string]string{"a.csv": text, "b.csv": racketTable})
	draft, isOpen, err := xrinput.DraftMapping(filepath.Join(root, "a.csv"), xrinput.Options{})
	if mentions(t, []string{draft}, "# OPEN: the data cannot tell the axes"); err != nil || !isOpen {
		t.Fatalf("%v, with\n%s", err, draft)
	}
	parse(text, mapping(t, draft)).asked(t, "--axes")
	parse(text, mapping(t, strings.Replace(draft, "# axes: unity", "axes: unity", 1))).isPerson(t, 1e-5, "right")
	draft, _, _ = xrinput.DraftMapping(filepath.Join(root, "b.csv"), xrinput.Options{})
	mentions(t, []string{draft}, `"Drehung.x"`)
}
