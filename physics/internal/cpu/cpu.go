// Package cpu says which vector instructions the engine's assembly may use.
package cpu

// HasAVX2 is true if the CPU has AVX2 and the system saves its registers. The CPU is asked
// once, because in a virtual machine each question traps and costs more than a small step.
var HasAVX2 = hasAVX2()
