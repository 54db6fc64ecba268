package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
)

// codeContacts codes three lists: the active in their order, the admitted, and the rest.
func (w *World) codeContacts(c *codec.Coder) {
	set := &w.contacts
	if c.Reading() {
		read := func() []int32 {
			for count := c.Count(0); count > 0 && c.Err() == nil; count-- {
				w.codeContact(c, 0)
			}
			list := set.admitted
			set.admitted = nil
			return list
		}
		active := read()
		admitted := read()
		parked := read()
		set.active, set.admitted = active, admitted
		for _, i := range parked {
			set.all[i].listing = unlisted
			c.Check(set.all[i].a.row|set.all[i].b.row == 0, "a contact sleeps while its body is awake")
		}
		return
	}

	lists := [3][]int32{slices.Clone(set.active), slices.Clone(set.admitted)}
	for i := 1; i < len(set.all); i++ {
		if set.all[i].listing == unlisted {
			lists[2] = append(lists[2], int32(i))
		}
	}
	for n, list := range lists {
		list = slices.DeleteFunc(list, func(i int32) bool { return set.all[i].ended() })
		if n > 0 {
			slices.SortFunc(list, set.compare)
		}
		c.Count(len(list))
		for _, i := range list {
			w.codeContact(c, i)
		}
	}
}

func (w *World) codeContact(c *codec.Coder, i int32) {
	stored := &w.contacts.all[i]
	a := stored.partA
	b := stored.partB
	triangle := stored.triangle
	w.codePartRef(c, &a)
	w.codePartRef(c, &b)
	codec.Int(c, &triangle)
	if c.Reading() {
		if c.Err() != nil || !c.Check(b.body.motion != Static && a.motion >= b.motion && needContact(a.body, b.body) &&
			(triangle == 0 || a.mesh != nil && triangle > 0 && int(triangle) < a.mesh.TriangleCount()), "a contact is impossible") {
			return
		}
		i = w.addContact(a, b, triangle)
		stored = &w.contacts.all[i]
	}
	c.Float(&stored.expires, &stored.clearUntil)
	c.Float32(&w.solver.Manifolds[i].LeastGap)
	isYoung := stored.listing == young
	c.Bool(&isYoung, &stored.touching, &stored.pushing, &stored.grazing, &stored.buried)
	if c.Reading() && !isYoung {
		stored.listing = listed
	}
	if c.Version() > 1 {
		c.Bool(&stored.linked, &stored.passing)
		codeFeatures(c, &stored.features)
		c.Check(!stored.linked || stored.a.island == 0 || stored.a.island == stored.b.island, "a contact joins two islands")
	}
	codec.Int(c, &stored.points)
	if c.Check(stored.points <= 4 && (stored.points == 0 || !stored.sensing), "a contact has too many points") && stored.points > 0 {
		codeManifold(c, &w.solver.Manifolds[i])
		if c.Version() == 1 {
			w.migrateManifold(&w.solver.Manifolds[i])
		}
	}
}

func (w *World) codePartRef(c *codec.Coder, p **part) {
	var owner *body
	var index int32
	if !c.Reading() {
		owner, index = (*p).body, (*p).index
	}
	w.codeBodyRef(c, &owner)
	codec.Int(c, &index)
	if c.Err() == nil && c.Check(index >= 0 && int(index) < len(owner.parts), "it names a part that it does not have") {
		*p = &owner.parts[index]
	}
}

// codeFeatures needs no check, since every value names some feature of every shape.
func codeFeatures(c *codec.Coder, features *collide.Cache) {
	codec.Int(c, &features.State)
	for i := range features.Corners {
		codec.Int(c, &features.Corners[i][0])
		codec.Int(c, &features.Corners[i][1])
	}
}

func codeManifold(c *codec.Coder, m *solver.Manifold) {
	for _, numbers := range [][]float32{m.Normal[:], m.Tangent[:], m.ArmA[:], m.ArmB[:], m.Lever1[:], m.Lever2[:], m.Gap[:], m.NormalForce[:], m.FrictionForce[:]} {
		for i := range numbers {
			c.Float32(&numbers[i])
			c.Check(!math.IsInf(float64(numbers[i]), 0), "a contact is not finite")
		}
	}
}

// codeTouches codes the contacts that have ended since the last step, for the next
// one to report. Their bodies may be gone.
func (w *World) codeTouches(c *codec.Coder) {
	slices.SortFunc(w.touches, comparePairs)
	codec.Slice(c, &w.touches, func(t *touch) {
		t.change = -1
		if !c.Reading() && t.a.serial > t.b.serial {
			t.a, t.b = t.b, t.a
		}
		for _, b := range [2]**body{&t.a, &t.b} {
			if c.Reading() {
				*b = &body{traits: &traits{}}
			}
			stored := *b
			stored.id.code(c)
			codec.Int(c, &stored.serial)
			motion := stored.shownMotion()
			codec.Int(c, &motion)
			if c.Reading() {
				stored.motion = motion
			}
			c.Bool(&stored.sensor)
			if live := w.bodies.find(stored.id.Index, stored.id.Generation); live != nil {
				*b = live
			}
		}
	})
}
