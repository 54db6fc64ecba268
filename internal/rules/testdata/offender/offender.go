// Package offender breaks the rules, to show that the checks notice.
package offender

import "math"

func Fused(x, y, z float64) float64   { return x*y + z }
func Rounded(x, y, z float64) float64 { return float64(x*y) + z }
func Inexact(x float64) float64       { return math.Sin(math.Sqrt(x)) }
