package scenarios

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

var (
	trackedKey  = key{"tracked", aFlag, nil, "A device is tracked from its first key, until one says false."}
	inferredKey = key{"inferred", aFlag, nil, "Its pose is worked out, and not measured, until a key says false or gives tracked."}
)

var (
	keyframeForm = newForm("key", "a key", []key{
		{"t", nonNegative, required, "In seconds. Times must rise."},
		{"head", headForm.ref(), nil, "The headset, in the play space."},
		{"left", handForm.ref(), nil, "The left hand, in the play space."},
		{"right", handForm.ref(), nil, "The right hand, in the play space."},
		{"origin", originForm.ref(), nil, "Places the play space in the world."},
		{"event", oneOf("recenter", "focus_lost", "focus_gained"), nil, "What the headset reports."},
	})
	headForm = newForm("head", "a head", poseKeys("the head"), []key{trackedKey, inferredKey})
	handForm = newForm("hand", "a hand", poseKeys("the hand"), []key{
		trackedKey,
		inferredKey,
		{"grip", aFraction, nil, "How far the grip is squeezed, from this key on."},
		{"trigger", aFraction, nil, "How far the trigger is pulled, from this key on."},
		{"aim", aimForm.ref(), nil, "A pose whose −Z is the pointing ray. By default the hand's."},
	})
	aimForm    = newForm("aim", "an aim", poseKeys("the ray"))
	originForm = newForm("origin", "an origin", poseKeys("the play space"), []key{
		{"travel", aFlag, false, "It gets there evenly, and not at once."},
	})
)

// readGesture reads a player's keyframes. A pointer's hands have only buttons.
func (r *reader) readGesture(list *node, isPointer bool) *gesture {
	g := &gesture{}
	for _, n := range list.List() {
		f := keyframeForm.open(n)
		t := r.time(f.Get("t"), 0)
		if last := len(g.times) - 1; last >= 0 && t <= g.times[last] && n.OK() {
			f.Get("t").Failf("t is %v, after a key at %v: times must rise", t, g.times[last])
		}
		g.times = append(g.times, t)
		g.events = append(g.events, xrinput.Recenter+xrinput.Event(f.choice("event"))) // An absent one is NoEvent, just before.

		if f.has("origin") {
			origin := originForm.open(f.Get("origin"))
			g.origin.read(origin.node, t, origin.flag("travel"), g.times[0])
		}
		if f.has("head") {
			g.head.read(headForm.open(f.Get("head")).node, t)
		}
		for side := range g.hands {
			if hand := f.Get(xrinput.Hand(side).String()); hand != nil {
				g.hands[side].read(handForm.open(hand), t, isPointer)
			}
		}
	}
	if len(g.times) == 0 {
		list.Failf("keys needs at least one key")
	}
	return g
}

func (tr *handTrack) read(f fields, t float64, isPointer bool) {
	if isPointer {
		f.Refuse("means nothing for a pointer, whose hand is its head", "position", "rotation", "tracked", "inferred", "aim")
	} else {
		tr.deviceTrack.read(f.node, t)
	}
	if f.has("grip") {
		tr.grip = append(tr.grip, keyframe[float64]{time: t, value: f.number("grip")})
	}
	if f.has("trigger") {
		tr.trigger = append(tr.trigger, keyframe[float64]{time: t, value: f.number("trigger")})
	}
	if aim := f.Get("aim"); aim != nil {
		aimForm.open(aim)
		if len(tr.aim.position) == 0 {
			aim.Need("position", "the first aim")
		}
		tr.aim.read(aim, t, true, t)
	}
}

func (tr *deviceTrack) read(n *node, t float64) {
	tracked := n.Get(trackedKey.name)
	isFirst := len(tr.position) == 0
	if isFirst && tracked.Bool(true) {
		n.Need("position", "a device's first key")
	}
	if isFirst && n.Get("position") == nil {
		return
	}
	tr.poseTrack.read(n, t, true, t)
	inferred := n.Get(inferredKey.name)
	if tracked != nil || inferred != nil {
		tr.inferred = append(tr.inferred, keyframe[bool]{time: t, value: inferred.Bool(false)})
	}
	if isFirst || tracked != nil || inferred.Bool(false) {
		tr.tracked = append(tr.tracked, keyframe[bool]{time: t, value: tracked.Bool(true) || inferred.Bool(false)})
	}
}

// read adds the position and the rotation that a key gives, if it does. An empty track first gets the
// origin and the identity at its start time, so that later keys have something to interpolate from.
func (tr *poseTrack) read(n *node, t float64, interpolated bool, start float64) {
	if len(tr.position) == 0 {
		tr.position = append(tr.position, keyframe[geom.Vec3]{time: start})
		tr.rotation = append(tr.rotation, keyframe[geom.Quat]{time: start, value: geom.Identity()})
	}
	at := pose(n)
	if n.Get("position") != nil {
		tr.position = append(tr.position, keyframe[geom.Vec3]{t, at.Position, interpolated})
	}
	if n.Get("rotation") != nil {
		tr.rotation = append(tr.rotation, keyframe[geom.Quat]{t, at.Rotation, interpolated})
	}
}
