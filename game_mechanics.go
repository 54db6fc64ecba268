package heft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/mechanic"
)

// gameMechanics has the game's own mechanics, and saves and restores their state. The built-in mechanics are
// made anew by a restore, but these belong to the host and outlive it, so their state is read in place.
type gameMechanics struct {
	all      []mechanic.Mechanic
	stateful []mechanic.Mechanic // those with Code

	// initial has their states when the Sim was made, and backup those from before the last restore.
	initial, backup []savedMechanic
	coder           codec.Coder // kept here so that a savepoint allocates nothing
}

// savedMechanic is what the Code of a mechanic wrote.
type savedMechanic struct {
	name string
	data []byte
}

func (g *gameMechanics) init(all []mechanic.Mechanic) error {
	g.all = all
	for _, m := range all {
		if m.Code == nil {
			continue
		}
		if m.Name == "" || g.has(m.Name) {
			return fmt.Errorf("a mechanic with Code needs a name of its own, and %q is empty or taken", m.Name)
		}
		g.stateful = append(g.stateful, m)
	}
	return g.save(&g.initial)
}

func (g *gameMechanics) has(name string) bool {
	return slices.ContainsFunc(g.stateful, func(m mechanic.Mechanic) bool { return m.Name == name })
}

// save writes the state of each mechanic into a list, whose memory it reuses.
func (g *gameMechanics) save(into *[]savedMechanic) error {
	rewind.Resize(into, len(g.stateful))
	for i := range g.stateful {
		m, saved := &g.stateful[i], &(*into)[i]
		data, err := codec.Append(&g.coder, saved.data[:0], m.Code)
		if err != nil {
			return fmt.Errorf("the state of the mechanic %q cannot be saved: %w", m.Name, err)
		}
		*saved = savedMechanic{m.Name, data}
	}
	return nil
}

// restore gives each mechanic its state from a list and then calls next, the rest of the restore.
// If either fails, the mechanics get back the state that they had.
func (g *gameMechanics) restore(from []savedMechanic, next func() error) error {
	// A state that cannot be saved must not prevent the restore that would replace it.
	hasBackup := g.save(&g.backup) == nil
	err := g.read(from)
	if err == nil {
		err = next()
	}
	if err != nil && hasBackup {
		return errors.Join(err, g.read(g.backup))
	}
	return err
}

// read gives each mechanic its state from a list. One that is not in the list starts again as it began.
func (g *gameMechanics) read(from []savedMechanic) error {
	for i := range g.stateful {
		m, data := &g.stateful[i], g.initial[i].data
		if at := slices.IndexFunc(from, func(saved savedMechanic) bool { return saved.name == m.Name }); at >= 0 {
			data = from[at].data
		}
		if err := codec.Read(&g.coder, data, m.Code); err != nil {
			return fmt.Errorf("the state of the mechanic %q cannot be restored: %w", m.Name, err)
		}
	}
	return nil
}

// savedMechanics returns what a snapshot and the hash have of the game's mechanics, in order of name.
func (s *Sim) savedMechanics() ([]savedMechanic, error) {
	var saved []savedMechanic
	if err := s.game.save(&saved); err != nil {
		return nil, err
	}
	saved = append(saved, s.absent...)
	slices.SortFunc(saved, func(a, b savedMechanic) int { return cmp.Compare(a.name, b.name) })
	return saved, nil
}

// codeSavedMechanics writes or reads the last part of a snapshot, which is left out if it is empty.
func codeSavedMechanics(c *codec.Coder, saved *[]savedMechanic) {
	if len(*saved) == 0 && !codec.HasMore(c) {
		return
	}
	codec.Slice(c, saved, func(m *savedMechanic) {
		c.Text(&m.name)
		c.Bytes(&m.data)
	})
}
