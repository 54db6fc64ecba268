// Package mover is the one writer of a held or driven body's pose, velocity, scale
// and motion type. It carries out what package manipulation defines, and what
// mechanics ask for through package mechanic.
//
// Who may hold a body is package ledger's to say, and when is package tracker's.
package mover
