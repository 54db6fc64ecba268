// Package engine has the benchmarks of package physics, and no code of its own. It imports
// nothing above physics, so it builds quickly. This plays one scene and profiles it:
//
//	go test ./bench/engine -run - -bench 'Scene/hulls-S$' -benchtime 1x -cpuprofile cpu.out
//
// The flag -seed N draws other scenes, and -portable turns the assembly kernels off.
package engine
