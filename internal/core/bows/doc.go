// Package bows nocks, draws and shoots arrows, steers their flight, and keeps them in
// quivers. It has no more of a Sim than [mechanic.Tools].
package bows
