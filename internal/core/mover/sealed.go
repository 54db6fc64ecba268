package mover

// Sealed is a Manipulator with no field to see. A type that is defined from it has
// none of its methods either, and so shows users only those that it declares.
type Sealed struct{ m *Manipulator }

// Seal returns the manipulator in that form.
func (m *Manipulator) Seal() Sealed { return Sealed{m} }

// Open undoes [Manipulator.Seal].
func (s *Sealed) Open() *Manipulator { return s.m }
