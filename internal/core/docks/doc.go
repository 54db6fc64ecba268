// Package docks seats parts in docks. The ledger alone records what is docked where.
// It has no more of a Sim than [mechanic.Tools].
package docks
