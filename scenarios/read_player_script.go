package scenarios

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
	"github.com/heftsim/heft/xrinput"
)

// handRequest is an entry of a tracked player's script that asks something of a hand.
type handRequest struct {
	hands.Request
	place  yamltree.Place
	target string
}

// command is an entry of a player's script that is a control or, if isRequest, a request about a prop.
type command struct {
	place     yamltree.Place
	time      float64
	isRequest bool
	control   interact.Control
	request   interact.Request
	// target and to are the names of the request's body and player.
	target, to string
}

var (
	handRequestKeys = []key{
		{"hand", oneOf("left", "right"), "right", "The hand that asks."},
		{"target", aText, nil, "The body that it asks for."},
	}
	propTargetKeys = []key{
		{"target", aText, required, "A body, or a downed player."},
		{"verb", aText, nil, "Which of its actions."},
	}
	carriedTargetKey = key{"target", aText, nil, "The carried body. By default what was taken last."}
)

var trackedVerbs = []verb[player]{
	{"grab", handRequestKeys, readHandRequest(hands.Grab)},
	{"let_go", handRequestKeys, readHandRequest(hands.LetGo)},
	{"use", handRequestKeys, readHandRequest(hands.Use)},
	{"toss", slices.Concat(handRequestKeys, []key{{"charge", aFraction, 1, "The part of a full toss."}}), readHandRequest(hands.Toss)},
}

var desktopVerbs = []verb[player]{
	{"move", []key{{"position", aVector, required, "Where the feet go, in metres."}}, readControl(interact.Move)},
	{"look", []key{{"at", aVector, required, "The point to look at, in metres."}}, readControl(interact.Look)},
	{"cursor", []key{
		{"position", aVector, required, "Where the camera is, in metres."},
		{"at", aVector, required, "The point under the cursor, in metres."},
	}, readControl(interact.Cursor)},
	{"press", nil, readControl(interact.PressKey)},
	{"release", nil, readControl(interact.ReleaseKey)},
	{"cycle", []key{{"by", integer(-1, 1), 1, "1 goes to the next action, and -1 to the one before."}}, readControl(interact.Cycle)},
	{"pick_up", propTargetKeys, readPropRequest(interact.PickUp)},
	{"interact", propTargetKeys, readPropRequest(interact.Interact)},
	{"drop", []key{carriedTargetKey}, readPropRequest(interact.Drop)},
	{"throw", []key{
		carriedTargetKey,
		{"aim", aVector, nil, "A direction. By default where the player looks."},
		{"charge", between(0, maxSeconds), nil, "The seconds for which it was charged. By default, fully."},
	}, readPropRequest(interact.Throw)},
	{"hand_over", []key{carriedTargetKey, {"to", aText, required, "The player who gets it."}}, readPropRequest(interact.HandOver)},
}

var anyPlayerVerbs = []verb[player]{
	{"down", nil, readControl(interact.Down)},
	{"revive", nil, readControl(interact.Revive)},
	{"leave", nil, (*reader).readLeave},
	{"net", linkKeys, (*reader).readLinkChange},
}

var (
	playerScript = newVocabulary("player_script", trackedVerbs, desktopVerbs, anyPlayerVerbs)
	aPlayerEntry = playerScript.rule("player_script")
)

func (r *reader) readPlayerScript(list *node, p *player) {
	notTheirs := desktopVerbs
	whose := "a desktop player, who has no log or keys"
	if p.def.Interaction.Desktop {
		notTheirs = trackedVerbs
		whose = "a tracked player, who has a log or keys"
	}
	for _, n := range list.List() {
		do := n.Get("do")
		if word := do.Text(""); slices.ContainsFunc(notTheirs, func(v verb[player]) bool { return v.word == word }) {
			do.Failf(`"do: %s" is only for %s`, word, whose)
		}
		playerScript.read(r, n, p)
	}
	slices.SortStableFunc(p.handRequests, func(a, b handRequest) int { return cmp.Compare(a.Time, b.Time) })
	slices.SortStableFunc(p.commands, func(a, b command) int { return cmp.Compare(a.time, b.time) })
	// Nothing is done after the player has left.
	if quit := slices.IndexFunc(p.commands, func(c command) bool { return !c.isRequest && c.control.Kind == interact.Quit }); quit >= 0 {
		p.commands = p.commands[:quit+1]
	}
}

// entryTime reads the time of an entry in a player's script.
func (r *reader) entryTime(f fields, p *player) float64 {
	t := r.time(f.Get("t"), 0)
	if t < p.join {
		f.Failf("the player acts at %v s, before joining at %v s", t, p.join)
	}
	return t
}

func readHandRequest(what hands.Verb) func(*reader, fields, *player) {
	return func(r *reader, f fields, p *player) {
		q := handRequest{place: f.Place, target: r.bodyNames.refer(f.Get("target"))}
		q.Verb = what
		q.Hand = xrinput.Hand(f.choice("hand"))
		r.timeInRun(f.Get("t"))
		q.Time = r.entryTime(f, p)
		q.Charge = 1
		if what == hands.Toss {
			q.Charge = f.number("charge")
		}
		p.handRequests = append(p.handRequests, q)
	}
}

func readControl(kind interact.ControlKind) func(*reader, fields, *player) {
	return func(r *reader, f fields, p *player) {
		c := interact.Control{Kind: kind}
		switch kind {
		case interact.Move:
			c.Point = f.vectorWithin("position", farthestPlayer)
		case interact.Look:
			c.Point = f.vectorWithin("at", farthestPlayer)
		case interact.Cursor:
			c.Point = f.vectorWithin("position", farthestPlayer)
			c.Direction = f.vectorWithin("at", farthestPlayer).Sub(c.Point)
		case interact.Cycle:
			by := f.number("by")
			if by == 0 {
				f.Get("by").Failf("by must be 1 or -1")
			}
			c.Back = by < 0
		}
		p.commands = append(p.commands, command{place: f.Place, time: r.entryTime(f, p), control: c})
	}
}

// readLeave reads a player's leaving. A desktop player quits at that very time, as a control.
func (r *reader) readLeave(f fields, p *player) {
	p.leave = min(p.leave, r.entryTime(f, p))
	if p.def.Interaction.Desktop {
		readControl(interact.Quit)(r, f, p)
	}
}

func readPropRequest(what interact.Verb) func(*reader, fields, *player) {
	return func(r *reader, f fields, p *player) {
		c := command{place: f.Place, time: r.entryTime(f, p), isRequest: true, target: f.text("target")}
		c.request.Verb = what
		switch what {
		case interact.Interact:
			c.request.Action = f.text("verb")
		case interact.Throw:
			c.request.Charge = f.numberOr("charge", maxSeconds)
			if f.has("aim") {
				c.request.Aim = axis(f.Get("aim")).Unit()
			}
		case interact.HandOver:
			c.to = f.text("to")
		}
		p.commands = append(p.commands, c)
		r.propRequests = append(r.propRequests, f.node)
	}
}

// checkPropRequests checks the names in requests, once all players are known. A missing body is only
// a warning: any client may ask for one, and a scenario may test that the authority refuses it.
func (r *reader) checkPropRequests() {
	for _, n := range r.propRequests {
		r.playerNames.refer(n.Get("to"))
		target := n.Get("target")
		name := target.Text("")
		if target == nil || r.isMadeInRun(name) || r.bodyNames.has(name) || r.playerNames.has(name) {
			continue
		}
		hint := spelling.Hint(name, slices.Concat(r.bodyNames.list, r.playerNames.list))
		r.missingTargets = append(r.missingTargets, name)
		r.warnf(target, "there is no body named %q, so the request will be refused: %s", name, hint)
	}
}
