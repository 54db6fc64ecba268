// Package bench has the benchmarks of all that lies above the physics, and no code of its
// own. Those of the physics are in bench/engine, and the command in bench/peers compares
// heft with other engines. docs/performance.md has the figures.
package bench
