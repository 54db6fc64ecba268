package scenarios

import (
	"io"
	"math"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
	"github.com/heftsim/heft/xrinput"
)

// never is a time past any run.
const never = math.MaxFloat64

// player has a log or keys, or else is a desktop player.
type player struct {
	place        yamltree.Place
	def          heft.PlayerDef
	open         func(xrinput.Options) (*xrinput.Reader, error)
	keys         *keys
	join, leave  float64
	requests     []request // in order of time
	deeds        []deed    // likewise
	class        string
	ignores      []string // bodies, for the detector
	net          *net     // or nil
	liveControls func(step uint64) []interact.Control
}

var logKeys = []string{"axes", "length_unit", "time_unit", "angle_unit", "quaternion", "rate", "mapping", "trial", "grip", "swing_speed", "floor", "align"}

func (r *reader) readPlayer(n *node) player {
	known := []string{"name", "log", "keys", "join", "script", "solid", "grip_closes", "grip_opens", "net",
		"buttons", "grabs_only", "grabs_never", "focus_rate", "pointer", "toss_speed", "throw"}
	n.Keys(slices.Concat(known, logKeys, actingKeys, desktopKeys)...)
	if len(r.players) == heft.MaxPlayers {
		n.Failf(tooManyPlayers, heft.MaxPlayers)
	}

	p := player{place: n.Place, join: r.time(n.Get("join"), 0), leave: never}
	p.def.Name = r.playerNames.declare(n, len(r.players)+1)
	p.def.Solid = n.Get("solid").Bool(false)
	p.def.GripCloses = n.Get("grip_closes").Between(xrinput.DefaultGripCloses, 0, 1)
	p.def.GripOpens = n.Get("grip_opens").Between(xrinput.DefaultGripOpens, 0, 1)
	p.def.Grips = hands.GripMode(n.Get("buttons").Choice(0, "hold", "toggle", "none"))
	p.def.Filter = hands.Filter{Only: r.readTags(n.Get("grabs_only")), Never: r.readTags(n.Get("grabs_never"))}
	p.def.FocusRate, p.def.Pointer = positiveWithin(n.Get("focus_rate"), 0, 0, physics.MaxRate), n.Get("pointer").Bool(false)
	p.def.TossSpeed = positiveWithin(n.Get("toss_speed"), 0, 0, grip.MaxSpeed)
	p.def.Throw = r.throw
	if n.Get("grip_opens") != nil { // the player's own key wins over the scene's profile
		p.def.Throw.GripOpens = 0
	}
	p.def.Throw = r.readThrow(n.Get("throw"), p.def.Throw)
	if p.def.GripOpens >= p.def.GripCloses {
		n.Failf("grip_opens is %v; it must be less than grip_closes, %v", p.def.GripOpens, p.def.GripCloses)
	}

	switch {
	case n.Get("log") != nil:
		n.Refuse("cannot stand beside log: give one or the other", "keys")
		p.open = r.readLog(n)
	case n.Get("keys") != nil:
		n.Refuse("is only for a player with a log", logKeys...)
		p.keys = r.readKeys(n.Get("keys"), p.def.Pointer)
	}
	r.readActing(n, &p)
	p.net = r.readNet(n.Get("net"))
	r.readPlayerScript(n.Get("script"), &p)
	return p
}

// readTags reads tags that some body must have, so that a misspelt one is not ignored.
func (r *reader) readTags(n *node) []string {
	if n == nil {
		return nil
	}
	known := names{what: "tag"}
	for _, b := range r.scene() {
		for _, tag := range b.def.Tags {
			known.add(tag)
		}
	}
	for _, tag := range words(n) {
		known.refer(tag)
	}
	return texts(n)
}

// readLog returns what opens a player's log. The run's options win over the player's own.
func (r *reader) readLog(n *node) func(xrinput.Options) (*xrinput.Reader, error) {
	own := xrinput.Options{
		Axes:       word(n.Get("axes"), xrinput.OpenXR, xrinput.Unity, xrinput.Unreal, xrinput.ROS),
		LengthUnit: word(n.Get("length_unit"), xrinput.Metres, xrinput.Centimetres, xrinput.Millimetres, xrinput.Inches),
		TimeUnit:   word(n.Get("time_unit"), xrinput.Seconds, xrinput.Milliseconds, xrinput.Microseconds, xrinput.Nanoseconds, xrinput.Ticks),
		AngleUnit:  word(n.Get("angle_unit"), xrinput.Degrees, xrinput.Radians),
		Quaternion: word(n.Get("quaternion"), xrinput.WLast, xrinput.WFirst),
		Rate:       n.Get("rate").Positive(0),
		Mapping:    r.readMapping(n.Get("mapping")),
		Trial:      n.Get("trial").Text(""),
		SwingSpeed: n.Get("swing_speed").Positive(0),
		Grip:       word(n.Get("grip"), xrinput.GripButton, xrinput.GripTrigger, xrinput.GripPeaks, xrinput.GripAlways, xrinput.GripRelease),
		Align:      n.Get("align").Bool(false),
	}
	if floor := n.Get("floor"); floor != nil {
		own.Floor = new(floor.Between(0, -physics.MaxSize, physics.MaxSize))
	}
	beside, name, place := r.folder, n.Get("log").Text(""), n.Get("log").Place
	r.uses(name)
	return func(given xrinput.Options) (*xrinput.Reader, error) {
		log, err := beside.openLog(name, given.Over(own))
		if err != nil {
			return nil, place.Errorf("%w", namedLogError(err, own))
		}
		return log, nil
	}
}

// readMapping reads the mapping file that a player names, if any.
func (r *reader) readMapping(n *node) (mapping *xrinput.Mapping) {
	name := n.Text("")
	if !n.OK() {
		return nil
	}
	err := r.readFile(name, func(source io.Reader, path string) (err error) {
		mapping, err = parseNamedMapping(source, path)
		return err
	})
	if err != nil {
		n.Failf("%v", err)
	}
	return mapping
}

// readLeave reads an entry of a tracked player's script, and returns its time.
func (r *reader) readLeave(n *node, join float64) float64 {
	do := n.Need("do", "an entry of a script")
	if verb := do.Text("leave"); verb != "leave" {
		do.Choice(0, slices.Concat(requestVerbs, desktopDeeds, []string{"net"})...)
		do.Failf("\"do: %s\" is only for a desktop player, who has no log or keys", verb)
	}
	n.Keys("t", "do")
	t := r.time(n.Need("t", "an entry of a script"), never)
	if t < join {
		n.Failf("the player leaves at %v s, before joining at %v s", t, join)
	}
	return t
}

// word reads one of some words. An absent one is "".
func word[T ~string](n *node, known ...T) T {
	plain := make([]string, len(known))
	for i, w := range known {
		plain[i] = string(w)
	}
	if i := n.Choice(-1, plain...); i >= 0 {
		return known[i]
	}
	return ""
}
