// Package rules has no code. Its tests hold the whole module to the rules of
// its architecture: which way imports point, and the same bits on every CPU.
package rules
