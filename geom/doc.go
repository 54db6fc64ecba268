// Package geom has the vectors, rotations, poses and trigonometry that the rest
// of heft is built on. Axes are OpenXR's: right-handed, +Y up, −Z forward.
//
// Every function gives the same bits on every CPU. Go may fuse x*y + z into one
// instruction with a different rounding, even across statements and inside the
// math package, unless the product is converted explicitly. So each product
// here is rounded by [Mul] or float64(…), and of the math package only the
// exact operations (Sqrt, Abs, Floor, …) are used. Code that must stay
// reproducible should do the same.
package geom
