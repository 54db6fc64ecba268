// Package bench has heft's benchmarks, and no code of its own. The command in
// bench/peers compares heft with other engines. docs/performance.md has the figures.
package bench
