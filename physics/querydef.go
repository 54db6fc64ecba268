package physics

import "github.com/heftsim/heft/geom"

// Filter chooses the bodies that a query sees. The zero value sees all but sensors.
type Filter struct {
	Ignores                                Layers
	SkipDynamic, SkipKinematic, SkipStatic bool
	Sensors                                bool   // see sensors too
	Except                                 BodyID // one body to pass over
	// Accept, if set, has the last word. It must not change the world or query it.
	Accept func(BodyID) bool
}

// Hit is what a query found. Of equally near bodies, the oldest is found.
type Hit struct {
	Body BodyID
	// Point is on the body's surface, and Normal points out of it there.
	Point, Normal geom.Vec3
	// Distance is in metres. It is 0 if the query starts inside the body.
	Distance float64
}

// Probe is a shape placed for a query. It cannot be a mesh or a plane.
type Probe struct {
	Shape Shape
	Pose  geom.Pose
	Scale float64 // 0 means 1
}
