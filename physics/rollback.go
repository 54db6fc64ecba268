package physics

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics/internal/solver"
)

// A rollback works in place. A savepoint has the address and a whole copy of each body and joint,
// and a restore writes the copies back to those addresses. So every pointer between them is right
// again, a body that was removed lives on in the savepoint, and one that was added is forgotten.
// Static bodies are copied only when they change: see rollback_static.go.

// Savepoint is memory in which [World.Save] keeps one moment of one world. The zero value is
// empty and ready. A copy of a Savepoint shares its memory, so only one of the two may be saved into.
type Savepoint struct {
	saved  *savedWorld
	number uint64 // of the save that filled it
}

type savedWorld struct {
	owner  *solver.Solver // A world gets a new one from UnmarshalBinary, as it gets new bodies.
	number uint64         // counts the saves into this memory

	tables  World // has only what copyTables copies
	bodies  bodyCopies
	joints  []joint
	statics staticCopies
	heads   []contactHead
}

// contactHead is the start of a static body's list of contacts, which is all of it that a step changes.
type contactHead struct {
	body  *body
	first edge
}

// Save keeps the world's state in a savepoint, in place of what that held, for [World.Restore].
// It allocates nothing once the savepoint has held as much. Its cost is that of the bodies that
// are not static, and of the static ones that have changed since the savepoint was last used.
func (w *World) Save(into *Savepoint) error {
	switch {
	case w.solver == nil:
		return errors.New("the world was not made by NewWorld")
	case into == nil:
		return errors.New("there is no savepoint to save into")
	case into.saved == nil || into.saved.owner != w.solver:
		into.saved = &savedWorld{owner: w.solver, tables: World{solver: new(solver.Solver)}}
	}
	s := into.saved
	s.number++
	into.number = s.number

	w.saveStatics(&s.statics)
	w.saveBodies(&s.bodies)
	s.joints = s.joints[:0]
	for _, l := range w.joints.live() {
		s.joints = append(s.joints, *l)
	}
	s.heads = s.heads[:0]
	for b := range w.staticsWithContacts {
		s.heads = append(s.heads, contactHead{b, b.contacts})
	}
	s.tables.copyTables(w)
	return nil
}

// Restore takes the world back, or forward, to the moment of a savepoint, and it goes on from there
// bit for bit. All that was done to it since is undone, and [World.Events] is as it was. Ids that
// were given out since will be given out again. The savepoint is not changed, and others stay good.
//
// It is an error if the savepoint is empty, is another world's, or dates from before a call of
// [World.UnmarshalBinary]. The world is then as it was.
func (w *World) Restore(from *Savepoint) error {
	switch {
	case from == nil || from.saved == nil:
		return errors.New("the savepoint is empty")
	case from.saved.owner != w.solver:
		return errors.New("the savepoint is of another world, or from before this one was replaced by a snapshot")
	case from.saved.number != from.number:
		return errors.New("the savepoint has been overwritten by a save into a copy of it")
	}
	s := from.saved
	for b := range w.staticsWithContacts {
		b.contacts = 0
	}
	w.withdrawStatics(&s.statics)
	w.copyTables(&s.tables)
	s.bodies.restore()
	for i, l := range w.joints.live() {
		*l = s.joints[i]
	}
	w.restoreStatics()
	for _, head := range s.heads {
		head.body.contacts = head.first
	}
	return nil
}

// staticsWithContacts yields each static body that has a contact, once.
func (w *World) staticsWithContacts(yield func(*body) bool) {
	for i := 1; i < len(w.contacts.all); i++ {
		// A static body is always A.
		if c := &w.contacts.all[i]; c.prev[0] == 0 && !c.ended() && c.a.motion == Static && !yield(c.a) {
			return
		}
	}
}

// saveBodies copies the bodies that are not static, and the removed ones that the next step will report on.
func (w *World) saveBodies(copies *bodyCopies) {
	copies.reset()
	for _, parts := range [...][]*part{w.broad.moving.parts, w.broad.crowd.parts} {
		for _, p := range parts {
			if p != nil && p.index == 0 {
				copies.add(p.body)
			}
		}
	}
	for i := range w.touches {
		for _, b := range [...]*body{w.touches[i].a, w.touches[i].b} {
			if w.bodies.find(b.id.Index, b.id.Generation) != b {
				copies.add(b)
			}
		}
	}
}

// copyTables copies all that lasts from step to step, except the bodies, the joints and the static
// tree. It serves both directions. A test fails for any field that is neither here nor known as scratch.
func (w *World) copyTables(source *World) {
	w.steps, w.serial = source.steps, source.serial
	w.bodies.copyFrom(&source.bodies)
	w.joints.copyFrom(&source.joints)
	rewind.Copy(&w.awake, source.awake)
	rewind.Copy(&w.touches, source.touches)
	rewind.Copy(&w.events, source.events)

	w.broad.moving.copyFrom(&source.broad.moving)
	w.broad.crowd.copyFrom(&source.broad.crowd)
	rewind.Copy(&w.broad.changed, source.broad.changed)

	w.contacts.sensing = source.contacts.sensing
	w.contacts.count = source.contacts.count
	rewind.Copy(&w.contacts.all, source.contacts.all)
	rewind.Copy(&w.contacts.free, source.contacts.free)
	rewind.Copy(&w.contacts.active, source.contacts.active)
	rewind.Copy(&w.contacts.admitted, source.contacts.admitted)
	rewind.Copy(&w.solver.Manifolds, source.solver.Manifolds)

	rewind.Copy(&w.islands.all, source.islands.all)
	rewind.Copy(&w.islands.free, source.islands.free)
}

// bodyCopies are whole copies of some bodies, with the contents of their lists laid end to end.
type bodyCopies struct {
	bodies []bodyCopy
	parts  []part
	apart  []*body
	joints []*joint
}

type bodyCopy struct {
	address *body
	body    body
	traits  traits
}

func (c *bodyCopies) reset() {
	c.bodies, c.parts = c.bodies[:0], c.parts[:0]
	c.apart, c.joints = c.apart[:0], c.joints[:0]
}

func (c *bodyCopies) add(b *body) {
	c.bodies = slices.Grow(c.bodies, 1)[:len(c.bodies)+1]
	saved := &c.bodies[len(c.bodies)-1]
	saved.address = b
	saved.body = *b
	saved.traits = *b.traits
	c.parts = append(c.parts, b.parts...)
	c.apart = append(c.apart, b.apart...)
	c.joints = append(c.joints, b.joints...)
}

// restore writes the copies back. Each list returns to the array that it had, which no other list ever uses.
func (c *bodyCopies) restore() {
	parts := c.parts
	apart := c.apart
	joints := c.joints
	for i := range c.bodies {
		saved := &c.bodies[i]
		b := saved.address
		*b = saved.body
		*b.traits = saved.traits
		parts = parts[copy(b.parts, parts):]
		apart = apart[copy(b.apart, apart):]
		joints = joints[copy(b.joints, joints):]
	}
}
