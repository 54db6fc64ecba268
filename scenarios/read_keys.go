package scenarios

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

func (r *reader) readKeys(list *node, pointer bool) *keys {
	k := &keys{}
	for _, n := range list.List() {
		n.Keys("t", "head", "left", "right", "origin", "event")
		t := r.time(n.Need("t", "a key"), 0)
		if last := len(k.times) - 1; last >= 0 && t <= k.times[last] && n.OK() {
			n.Get("t").Failf("t is %v, after a key at %v: times must rise", t, k.times[last])
		}
		k.times = append(k.times, t)
		k.events = append(k.events, xrinput.Event(1+n.Get("event").Choice(-1, "recenter", "focus_lost", "focus_gained")))

		if origin := n.Get("origin"); origin != nil {
			origin.Keys("position", "rotation", "travel")
			k.origin.read(origin, t, origin.Get("travel").Bool(false), k.times[0])
		}
		if head := n.Get("head"); head != nil {
			head.Keys("position", "rotation", "tracked")
			k.head.read(head, t)
		}
		for side := range k.hands {
			k.readHand(side, n.Get(xrinput.Hand(side).String()), t, pointer)
		}
	}
	if len(k.times) == 0 {
		list.Failf("keys needs at least one key")
	}
	return k
}

func (k *keys) readHand(side int, n *node, t float64, pointer bool) {
	if n == nil {
		return
	}
	n.Keys("position", "rotation", "grip", "trigger", "tracked", "aim")
	if pointer {
		n.Refuse("means nothing for a pointer, whose hand is its head", "position", "rotation", "tracked", "aim")
	} else {
		k.hands[side].read(n, t)
	}
	if grip := n.Get("grip"); grip != nil {
		k.grips[side] = append(k.grips[side], point[float64]{time: t, value: grip.Between(0, 0, 1)})
	}
	if trigger := n.Get("trigger"); trigger != nil {
		k.trigger[side] = append(k.trigger[side], point[float64]{time: t, value: trigger.Between(0, 0, 1)})
	}
	if aim := n.Get("aim"); aim != nil {
		aim.Keys("position", "rotation")
		if len(k.aims[side].position) == 0 {
			aim.Need("position", "the first aim")
		}
		k.aims[side].read(aim, t, true, t)
	}
}

func (tr *deviceTrack) read(n *node, t float64) {
	tracked := n.Get("tracked")
	isFirst := len(tr.position) == 0
	if isFirst && tracked.Bool(true) {
		n.Need("position", "a device's first key")
	}
	if isFirst && n.Get("position") == nil {
		return
	}
	tr.poseTrack.read(n, t, true, t)
	if isFirst || tracked != nil {
		tr.tracked = append(tr.tracked, point[bool]{time: t, value: tracked.Bool(true)})
	}
}

// read adds what a key gives. A track that it starts begins, at the start time,
// from the origin and the identity, so that later keys have something to glide from.
func (tr *poseTrack) read(n *node, t float64, glide bool, start float64) {
	if len(tr.position) == 0 {
		tr.position = append(tr.position, point[geom.Vec3]{time: start})
		tr.rotation = append(tr.rotation, point[geom.Quat]{time: start, value: geom.Identity()})
	}
	at := pose(n)
	if n.Get("position") != nil {
		tr.position = append(tr.position, point[geom.Vec3]{t, at.Position, glide})
	}
	if n.Get("rotation") != nil {
		tr.rotation = append(tr.rotation, point[geom.Quat]{t, at.Rotation, glide})
	}
}
