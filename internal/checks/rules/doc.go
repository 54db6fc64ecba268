// Package rules has no code. Its tests hold the whole module to the rules of
// its architecture: which way imports point, and a core that gives the same
// bits on every CPU and never prints or exits.
package rules
