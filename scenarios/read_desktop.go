package scenarios

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

var (
	// actingKeys are for any player, and desktopKeys for one without a log or keys.
	actingKeys  = []string{"tags", "class", "hold_to_press", "revive_seconds"}
	desktopKeys = []string{"position", "capacity", "full_charge", "throw_speed", "detector", "choices"}
)

// deed is an entry of a player's script that is an input, or a request about a prop.
type deed struct {
	place      yamltree.Place
	time       float64
	isRequest  bool
	input      interact.Control
	request    interact.Request
	target, to string
}

const farthestPlayer = physics.MaxDistance / 8

func (r *reader) readActing(n *node, p *player) {
	s := &p.def.Interaction
	s.Tags, p.class = texts(n.Get("tags")), n.Get("class").Text("")
	s.HoldToPress, s.ReviveSeconds = r.time(n.Get("hold_to_press"), 0), positiveWithin(n.Get("revive_seconds"), 0, 0, maxSeconds)
	if s.Desktop = n.Get("log") == nil && n.Get("keys") == nil; !s.Desktop {
		n.Refuse("is only for a desktop player, who has no log or keys", desktopKeys...)
		return
	}
	if n.Get("position") == nil && n.Get("script") == nil {
		n.Failf("a player needs the key \"log\" or \"keys\" or, on a desktop, \"position\"")
	}
	n.Refuse("is only for a player with a log", logKeys...)
	n.Refuse("is only for a tracked player", "buttons", "pointer", "toss_speed", "grip_closes", "grip_opens", "throw")
	s.Position = vectorWithin(n.Get("position"), geom.Vec3{}, farthestPlayer)
	s.Capacity, s.FullCharge = positiveWithin(n.Get("capacity"), 0, 0, physics.MaxMass), positiveWithin(n.Get("full_charge"), 0, 0, maxSeconds)
	s.ThrowSpeed, s.Choices = positiveWithin(n.Get("throw_speed"), 0, 0, grip.MaxSpeed), n.Get("choices").Int(0, 1, interact.MaxActions+1)
	if d := n.Get("detector"); d != nil {
		r.readDetector(d, p)
		if err := s.Check(); err != nil {
			d.Failf("%v", err)
		}
	}
}

func (r *reader) readDetector(n *node, p *player) {
	d, kind := &p.def.Interaction.Detector, n
	if n.IsMapping() {
		n.Keys("kind", "length", "radius", "size", "degrees", "interval", "ignore", "line_of_sight")
		kind = n.Get("kind")
		d.Length, d.Radius, d.Size = n.Get("length").Positive(0), n.Get("radius").Positive(0), vector(n.Get("size"), geom.Vec3{})
		d.Angle, d.Interval = geom.Radians(positiveWithin(n.Get("degrees"), 0, 0, 90)), r.time(n.Get("interval"), 0)
		d.SeeThrough = !n.Get("line_of_sight").Bool(true)
		for _, word := range words(n.Get("ignore")) {
			p.ignores = append(p.ignores, r.bodyNames.refer(word))
		}
	}
	d.Kind = interact.DetectorKind(kind.Choice(0, "sphere", "line", "box", "volume", "cone", "cursor"))
}

// plainInputs are the entries that have no keys of their own.
var plainInputs = map[string]interact.ControlKind{
	"press": interact.PressKey, "release": interact.ReleaseKey, "down": interact.Down, "revive": interact.Revive, "leave": interact.Quit,
}

var desktopDeeds = []string{"move", "look", "cursor", "press", "release", "cycle", "pick_up", "interact", "drop", "throw", "hand_over", "down", "revive", "leave"}

// readDeed reads an entry of a desktop player's script, or a tracked player's down or revive.
func (r *reader) readDeed(n *node, p *player) {
	const owner = "an entry of a script"
	if !n.IsMapping() {
		n.Want("a mapping such as {t: 1, do: press}")
	}
	d := deed{place: n.Place, time: r.time(n.Need("t", owner), 0)}
	switch do := word(n.Need("do", owner), desktopDeeds...); do {
	case "move":
		n.Keys("t", "do", "position")
		d.input = interact.Control{Kind: interact.Move, Point: vectorWithin(n.Need("position", "a move"), geom.Vec3{}, farthestPlayer)}
	case "look":
		n.Keys("t", "do", "at")
		d.input = interact.Control{Kind: interact.Look, Point: vectorWithin(n.Need("at", "a look"), geom.Vec3{}, farthestPlayer)}
	case "cursor":
		n.Keys("t", "do", "position", "at")
		from := vectorWithin(n.Need("position", "a cursor"), geom.Vec3{}, farthestPlayer)
		d.input = interact.Control{Kind: interact.Cursor, Point: from, Direction: vectorWithin(n.Need("at", "a cursor"), geom.Vec3{}, farthestPlayer).Sub(from)}
	case "cycle":
		n.Keys("t", "do", "by")
		by := n.Get("by").Int(1, -1, 1)
		if d.input = (interact.Control{Kind: interact.Cycle, Back: by < 0}); by == 0 {
			n.Get("by").Failf("by must be 1 or -1")
		}
	case "pick_up", "interact", "drop", "throw", "hand_over":
		r.readAsking(n, do, &d)
	default:
		n.Keys("t", "do")
		if d.input.Kind = plainInputs[do]; do == "leave" {
			p.leave = min(p.leave, d.time)
		}
	}
	if d.time < p.join {
		n.Failf("the player acts at %v s, before joining at %v s", d.time, p.join)
	}
	p.deeds = append(p.deeds, d)
}

func (r *reader) readAsking(n *node, do string, d *deed) {
	q := &d.request
	switch do {
	case "pick_up":
		n.Keys("t", "do", "target", "verb")
		q.Verb = interact.PickUp
		n.Need("target", "a pick_up")
	case "interact":
		n.Keys("t", "do", "target", "verb")
		q.Verb, q.Action = interact.Interact, n.Get("verb").Text("")
		n.Need("target", "an interact")
	case "drop":
		n.Keys("t", "do", "target")
		q.Verb = interact.Drop
	case "throw":
		n.Keys("t", "do", "target", "aim", "charge")
		q.Verb, q.Charge = interact.Throw, n.Get("charge").Between(maxSeconds, 0, maxSeconds)
		if aim := n.Get("aim"); aim != nil {
			q.Aim = axis(aim).Unit()
		}
	default:
		n.Keys("t", "do", "target", "to")
		q.Verb, d.to = interact.HandOver, n.Need("to", "a hand_over").Text("")
	}
	d.isRequest, d.target = true, n.Get("target").Text("")
	r.askings = append(r.askings, n)
}

// checkAskings checks the names in requests, which may be of players who come later in the file.
// Any client may ask for a body that there is not, so that is the authority's to refuse.
func (r *reader) checkAskings() {
	for _, n := range r.askings {
		r.playerNames.refer(n.Get("to"))
		target := n.Get("target")
		if name := target.Text(""); target != nil && !r.isMade(name) && !r.bodyNames.has(name) && !r.playerNames.has(name) {
			hint := spelling.Hint(name, slices.Concat(r.bodyNames.list, r.playerNames.list))
			r.missing = append(r.missing, name)
			r.warnings = append(r.warnings, target.Place.Errorf("there is no body named %q, so the request will be refused: %s", name, hint).Error())
		}
	}
}

// orderDeeds sorts a script by time, and cuts it where the player leaves.
func (p *player) orderDeeds() {
	slices.SortStableFunc(p.deeds, func(a, b deed) int { return cmp.Compare(a.time, b.time) })
	if last := slices.IndexFunc(p.deeds, func(d deed) bool { return !d.isRequest && d.input.Kind == interact.Quit }); last >= 0 {
		p.deeds = p.deeds[:last+1]
	}
}
