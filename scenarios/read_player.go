package scenarios

import (
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
	"github.com/heftsim/heft/xrinput"
)

// never is a time past any run.
const never = math.MaxFloat64

// player is a player as their scenario declares them. A tracked player has a log or a gesture, and a desktop player neither.
type player struct {
	place   yamltree.Place
	def     heft.PlayerDef
	class   string
	ignores []string // the bodies that their detector passes over

	openLog      func(xrinput.Options) (*xrinput.Reader, error)
	gesture      *gesture
	liveControls func(steps uint64) []interact.Control
	net          *linkSettings

	join, leave  float64
	handRequests []handRequest // in order of time
	commands     []command     // in order of time
}

var anyPlayerKeys = []key{
	{"name", aText, nil, "By default player-1, player-2 and so on."},
	{"log", aText, nil, "A pose log in any supported format, from the scenario's folder."},
	{"keys", listOf(keyframeForm.ref()), nil, "In place of a log: sparse frames, each with only what it changes."},
	{"join", nonNegative, 0, "The second at which the player appears, and the log or keys start."},
	{"script", listOf(aPlayerEntry), nil, "What the player asks for and does, by time."},
	{"net", netForm.ref(), nil, "Puts the player behind a seeded, simulated link."},
	{"solid", aFlag, false, "The player has a capsule and two small spheres, which push bodies."},
	{"grabs_only", someWords, nil, "Tags of which a body needs one, for the player to grab it."},
	{"grabs_never", someWords, nil, "Tags of which it must have none."},
	{"focus_rate", positiveUpTo(physics.MaxRate), 15, "Updates of the focus a second."},
	{"tags", someWords, nil, "Words for actions to match."},
	{"class", aText, nil, "A word for telemetry."},
	{"hold_to_press", nonNegative, 0, "Every press and mash becomes a hold of so many seconds; 0 is off."},
	{"revive_seconds", positiveUpTo(maxSeconds), 3, "How long it takes to revive this player."},
}

var trackedPlayerKeys = []key{
	{"buttons", oneOf("hold", "toggle", "none"), "hold", "How the grips work; none is for a player who only makes requests."},
	{"grip_closes", aFraction, xrinput.DefaultGripCloses, "The value at which a hand closes."},
	{"grip_opens", aFraction, xrinput.DefaultGripOpens, "The value at which it opens."},
	{"pointer", aFlag, false, "The head is a desktop camera, and the right hand."},
	{"toss_speed", positiveUpTo(grip.MaxSpeed), 10, "Of a full toss, in m/s."},
	{"throw", either(aText, throwForm.ref()), nil, "As at the top level, and over that."},
}

var logKeys = []key{
	{"axes", suchAs(xrinput.OpenXR, xrinput.Unity, xrinput.Unreal, xrinput.ROS), nil, "The log's axes, in place of a guess, as for --axes."},
	{"length_unit", suchAs(xrinput.Metres, xrinput.Centimetres, xrinput.Millimetres, xrinput.Inches), nil, "The log's unit of length."},
	{"time_unit", suchAs(xrinput.Seconds, xrinput.Milliseconds, xrinput.Microseconds, xrinput.Nanoseconds, xrinput.Ticks), nil, "The log's unit of time."},
	{"angle_unit", oneOf(xrinput.Degrees, xrinput.Radians), nil, "The log's unit of angle."},
	{"euler", suchAs("yxz"), nil, "The axes that the log's Euler angles turn about, the outermost first."},
	{"quaternion", oneOf(xrinput.WLast, xrinput.WFirst), nil, "The order of the log's quaternions, where no names say."},
	{"rate", positive, nil, "The frames a second of a table without a clock."},
	{"mapping", aText, nil, "A file that says what a table's columns mean."},
	{"trial", aText, nil, "Read only the trial of this name or number."},
	{
		"grip", oneOf(xrinput.GripButton, xrinput.GripTrigger, xrinput.GripPeaks, xrinput.GripAlways, xrinput.GripRelease), nil,
		"What closes a hand. By default the grip, else the trigger, else peaks.",
	},
	{"swing_speed", positive, 3, "The m/s that count as a swing, for peaks."},
	{"floor", between(-physics.MaxSize, physics.MaxSize), nil, "The floor's height in the log, in metres."},
	{"align", aFlag, false, "Start the head over the origin, facing −Z."},
}

var desktopPlayerKeys = []key{
	{"position", aVector, nil, "A desktop player's feet, in metres. The eyes are 1.6 m above."},
	{"capacity", positiveUpTo(physics.MaxMass), 30, "The kg that they can carry."},
	{"full_charge", positiveUpTo(maxSeconds), 1, "Seconds that charge a throw fully."},
	{"throw_speed", positiveUpTo(grip.MaxSpeed), 12, "Of a full throw, in m/s."},
	{"detector", either(oneOf(detectorKinds...), detectorForm.ref()), detectorKinds[0], "What finds the prop in focus: a kind, or its keys."},
	{"choices", integer(1, interact.MaxActions+1), 8, "The most actions listed at once."},
}

var playerForm = newForm("player", "a player", anyPlayerKeys, trackedPlayerKeys, logKeys, desktopPlayerKeys)

// farthestPlayer is how far from the origin, in metres, a desktop player may stand or look.
const farthestPlayer = physics.MaxDistance / 8

func (r *reader) readPlayer(n *node) player {
	f := playerForm.open(n)
	if len(r.players) == heft.MaxPlayers {
		f.Failf("too many players: the limit is %d", heft.MaxPlayers)
	}
	p := player{place: n.Place, join: r.time(f.Get("join"), 0), leave: never}
	p.def.Name = r.playerNames.declare(n, len(r.players)+1)
	p.def.Settings = r.readHandSettings(f)
	p.def.Interaction.Tags = f.texts("tags")
	p.def.Interaction.HoldToPress = r.time(f.Get("hold_to_press"), 0)
	p.def.Interaction.ReviveSeconds = f.setting("revive_seconds")
	p.class = f.text("class")

	switch {
	case f.has("log"):
		f.Refuse("cannot stand beside log: give one or the other", "keys")
		p.openLog = r.readLog(f)
	case f.has("keys"):
		p.gesture = r.readGesture(f.Get("keys"), p.def.Pointer)
	default:
		r.readDesktopPlayer(f, &p)
	}
	if !f.has("log") {
		f.Refuse("is only for a player with a log", namesOf(logKeys)...)
	}
	if !p.def.Interaction.Desktop {
		f.Refuse("is only for a desktop player, who has no log or keys", namesOf(desktopPlayerKeys)...)
	}
	p.net = r.readNet(f.Get("net"))
	r.readPlayerScript(f.Get("script"), &p)
	return p
}

func (r *reader) readHandSettings(f fields) hands.Settings {
	s := hands.Settings{
		Solid:      f.flag("solid"),
		GripCloses: f.number("grip_closes"),
		GripOpens:  f.number("grip_opens"),
		Grips:      hands.GripMode(f.choice("buttons")),
		Filter:     hands.Filter{Only: r.readTags(f.Get("grabs_only")), Never: r.readTags(f.Get("grabs_never"))},
		FocusRate:  f.setting("focus_rate"),
		Pointer:    f.flag("pointer"),
		TossSpeed:  f.setting("toss_speed"),
		Throw:      r.throw,
	}
	if f.has("grip_opens") { // The player's own key wins over the scene's profile.
		s.Throw.GripOpens = 0
	}
	s.Throw = r.readThrow(f.Get("throw"), s.Throw)
	if s.GripOpens >= s.GripCloses {
		f.Failf("grip_opens is %v; it must be less than grip_closes, %v", s.GripOpens, s.GripCloses)
	}
	return s
}

// readLog returns the function that opens a player's log. The run's options win over the player's own.
func (r *reader) readLog(f fields) func(xrinput.Options) (*xrinput.Reader, error) {
	own := xrinput.Options{
		Axes:       xrinput.Axes(f.text("axes")),
		LengthUnit: xrinput.LengthUnit(f.text("length_unit")),
		TimeUnit:   xrinput.TimeUnit(f.text("time_unit")),
		AngleUnit:  xrinput.AngleUnit(f.word("angle_unit")),
		Euler:      f.text("euler"),
		Quaternion: xrinput.QuaternionOrder(f.word("quaternion")),
		Rate:       f.setting("rate"),
		Mapping:    readFile(r, f.Get("mapping"), parseNamedMapping),
		Trial:      f.text("trial"),
		SwingSpeed: f.setting("swing_speed"),
		Grip:       xrinput.GripSource(f.word("grip")),
		Align:      f.flag("align"),
	}
	f.check(xrinput.Options{Axes: own.Axes, LengthUnit: own.LengthUnit, TimeUnit: own.TimeUnit, Euler: own.Euler}.Check())
	if f.has("floor") {
		own.Floor = new(f.number("floor"))
	}
	// The function must not keep the reader, which has the whole document.
	beside := r.folder
	name := f.text("log")
	place := f.Get("log").Place
	r.noteFile(name)
	return func(given xrinput.Options) (*xrinput.Reader, error) {
		log, err := beside.openLog(name, given.Over(own))
		if err != nil {
			return nil, place.Errorf("%w", namedLogError(err, own))
		}
		return log, nil
	}
}

func (r *reader) readDesktopPlayer(f fields, p *player) {
	if !f.has("position") && !f.has("script") {
		f.Failf(`a player needs the key "log" or "keys" or, on a desktop, "position"`)
	}
	f.Refuse("is only for a tracked player", namesOf(trackedPlayerKeys)...)
	s := &p.def.Interaction
	s.Desktop = true
	s.Position = f.vectorWithin("position", farthestPlayer)
	s.Capacity = f.setting("capacity")
	s.FullCharge = f.setting("full_charge")
	s.ThrowSpeed = f.setting("throw_speed")
	s.Choices = int(f.setting("choices"))
	if n := f.Get("detector"); n != nil {
		r.readDetector(n, p)
		if err := s.Check(); err != nil {
			n.Failf("%v", err)
		}
	}
}

// detectorKinds are in the order of interact.DetectorKind.
var detectorKinds = []string{"sphere", "line", "box", "volume", "cone", "cursor"}

var detectorForm = newForm("detector", "a detector", []key{
	{"kind", oneOf(detectorKinds...), detectorKinds[0], "Its shape."},
	{"length", positive, nil, "Metres from the eyes. By default 2.5, but 100 for a cursor."},
	{"radius", positive, nil, "In metres. By default 0.15 for a sphere, and 1.8 for a volume."},
	{"size", aVector, nil, "In metres. By default [0.3, 0.3, 0.3] for a box, and [0.5, 0.5, 1] for a cone."},
	{"degrees", positiveUpTo(90), 15, "How far off the eyes' line a cone reaches."},
	{"interval", nonNegative, nil, "Seconds between two looks. By default, every step."},
	{"ignore", someWords, nil, "Bodies, by name, that it passes over."},
	{"line_of_sight", aFlag, true, "It finds only what nothing hides."},
})

// readDetector reads a detector's kind, or its keys.
func (r *reader) readDetector(n *node, p *player) {
	if !n.IsMapping() {
		p.def.Interaction.Detector.Kind = interact.DetectorKind(n.Choice(0, detectorKinds...))
		return
	}
	f := detectorForm.open(n)
	p.def.Interaction.Detector = interact.Detector{
		Kind:       interact.DetectorKind(f.choice("kind")),
		Length:     f.setting("length"),
		Radius:     f.setting("radius"),
		Size:       f.vector("size"),
		Angle:      geom.Radians(f.setting("degrees")),
		Interval:   r.time(f.Get("interval"), 0),
		SeeThrough: !f.flag("line_of_sight"),
	}
	for _, word := range words(f.Get("ignore")) {
		p.ignores = append(p.ignores, r.bodyNames.refer(word))
	}
}
