package hands

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Focus is what a free hand points at. It is for display, and proves nothing.
type Focus struct {
	Body  physics.BodyID // zero for nothing
	Point geom.Vec3      // on its surface, in the world
	Far   bool           // found by the ray
	Use   bool           // it is to use, and not to grab
}
