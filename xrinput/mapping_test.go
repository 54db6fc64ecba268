package xrinput_test

import (
	"strings"
	"testing"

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
		"a column passed over":     {"right.grip: none", table(plainNames+",right_grip,right_trigger", plainRow+",firm,<held>")},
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
