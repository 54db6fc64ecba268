// Runs trials on Bullet, in single precision, at its default settings.
#include <LinearMath/btConvexHullComputer.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <memory>

#include "protocol.h"

namespace {

btVector3 vec(const Triple &v) { return {v[0], v[1], v[2]}; }

btTransform transformOf(const Pose &p) {
	return btTransform(btQuaternion(p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]), vec(p.position));
}

struct Solid {
	std::unique_ptr<btCollisionShape> shape;
	float volume = 0;
	// Bullet puts a body's frame at its centre of mass, along its principal axes. This is that frame in the shape's.
	btTransform principal = btTransform::getIdentity();
	std::unique_ptr<btTriangleMesh> triangles;
};

float hullVolume(const std::vector<Triple> &points) {
	btConvexHullComputer hull;
	hull.compute(points[0].data(), sizeof(Triple), points.size(), 0, 0);
	float volume = 0;
	for (int face = 0; face < hull.faces.size(); face++) {
		const auto *first = &hull.edges[hull.faces[face]];
		const btVector3 &apex = hull.vertices[first->getSourceVertex()];
		for (const auto *edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace())
			volume += apex.triple(hull.vertices[edge->getSourceVertex()], hull.vertices[edge->getTargetVertex()]) / 6;
	}
	return std::abs(volume);
}

Solid newHull(const ShapeDef &def) {
	auto hull = std::make_unique<btConvexHullShape>(def.points[0].data(), def.points.size(), sizeof(Triple));
	hull->setMargin(0.001f); // The default margin would make a hull 4 cm larger all round.
	hull->recalcLocalAabb();
	return {std::move(hull), hullVolume(def.points)};
}

Solid newMesh(const ShapeDef &def) {
	Solid solid;
	solid.triangles = std::make_unique<btTriangleMesh>();
	for (const auto &t : def.triangles)
		solid.triangles->addTriangle(vec(def.points[t[0]]), vec(def.points[t[1]]), vec(def.points[t[2]]));
	solid.shape = std::make_unique<btBvhTriangleMeshShape>(solid.triangles.get(), true);
	return solid;
}

Solid newCompound(const ShapeDef &def, const std::vector<Solid> &earlier) {
	auto compound = std::make_unique<btCompoundShape>();
	std::vector<float> volumes;
	for (const Part &part : def.parts) {
		compound->addChildShape(transformOf(part.pose) * earlier[part.shape].principal, earlier[part.shape].shape.get());
		volumes.push_back(earlier[part.shape].volume);
	}
	btTransform principal;
	btVector3 inertia;
	compound->calculatePrincipalAxisTransform(volumes.data(), principal, inertia);
	for (int i = 0; i < compound->getNumChildShapes(); i++)
		compound->updateChildTransform(i, principal.inverseTimes(compound->getChildTransform(i)));
	return {std::move(compound), std::accumulate(volumes.begin(), volumes.end(), 0.0f), principal};
}

Solid newSolid(const ShapeDef &def, const std::vector<Solid> &earlier) {
	float disc = SIMD_PI * def.radius * def.radius;
	if (def.kind == "box")
		return {std::make_unique<btBoxShape>(vec(def.size) / 2), def.size[0] * def.size[1] * def.size[2]};
	if (def.kind == "sphere")
		return {std::make_unique<btSphereShape>(def.radius), disc * def.radius * 4 / 3};
	if (def.kind == "capsule")
		return {std::make_unique<btCapsuleShape>(def.radius, def.length), disc * (def.radius * 4 / 3 + def.length)};
	if (def.kind == "cylinder")
		return {std::make_unique<btCylinderShape>(btVector3(def.radius, def.length / 2, def.radius)), disc * def.length};
	if (def.kind == "hull")
		return newHull(def);
	return def.kind == "mesh" ? newMesh(def) : newCompound(def, earlier);
}

std::unique_ptr<btTypedConstraint> newJoint(const JointDef &def, btRigidBody &a, btRigidBody &b) {
	btTransform frame = transformOf(def.frame);
	if (def.kind == "hinge") // Bullet's hinge turns about its frame's Z.
		frame.setRotation(frame.getRotation() * btQuaternion(btVector3(0, 1, 0), SIMD_HALF_PI));
	btTransform inA = a.getWorldTransform().inverseTimes(frame), inB = b.getWorldTransform().inverseTimes(frame);
	if (def.kind == "fixed")
		return std::make_unique<btFixedConstraint>(a, b, inA, inB);
	if (def.kind == "hinge") {
		auto hinge = std::make_unique<btHingeConstraint>(a, b, inA, inB, true);
		if (def.limited)
			hinge->setLimit(def.low, def.high);
		return hinge;
	}
	if (def.kind == "slider") {
		auto slider = std::make_unique<btSliderConstraint>(a, b, inA, inB, true);
		if (def.limited) {
			slider->setLowerLinLimit(def.low);
			slider->setUpperLinLimit(def.high);
		}
		return slider;
	}
	if (!def.limited)
		return std::make_unique<btPoint2PointConstraint>(a, b, inA.getOrigin(), inB.getOrigin());
	auto socket = std::make_unique<btConeTwistConstraint>(a, b, inA, inB);
	socket->setLimit(def.cone, def.cone, def.high);
	return socket;
}

// Counts the bodies that a shape overlaps. Bullet reports the points of one body together.
struct BodyCounter : btCollisionWorld::ContactResultCallback {
	int count = 0;
	std::pair<const btCollisionObject *, const btCollisionObject *> last;

	btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int, int, const btCollisionObjectWrapper *b, int, int) override {
		std::pair pair(a->getCollisionObject(), b->getCollisionObject());
		if (point.getDistance() <= 0 && pair != last) {
			count++;
			last = pair;
		}
		return 0;
	}
};

class World {
public:
	static constexpr bool canRollBack = false;

	explicit World(const Trial &trial) : trial(trial), bodies(trial.bodies.size()) {
		world.setGravity(vec(trial.gravity));
		world.setForceUpdateAllAabbs(false); // Otherwise it visits static and sleeping bodies in each step.
		for (const ShapeDef &def : trial.shapes)
			solids.push_back(newSolid(def, solids));
		probe.setCollisionShape(&overlapBall);
	}

	void add(const Places &places) {
		for (size_t place : places) {
			const BodyDef &def = trial.bodies[place];
			bodies[place] = newBody(def);
			world.addRigidBody(bodies[place].get());
			if (def.kinematic)
				move(place, def.twist);
		}
	}

	void remove(const Places &places) {
		for (size_t place : places)
			world.removeRigidBody(bodies[place].get());
	}

	void finish() {
		for (const JointDef &def : trial.joints)
			world.addConstraint(joints.emplace_back(newJoint(def, *bodies[def.a], *bodies[def.b])).get(), true);
	}

	void move(size_t place, const Twist &twist) { kinematics[place] = twist; }

	void step() {
		// Bullet leaves it to the program to move kinematic bodies, and to wake what hangs from them.
		for (const auto &[place, twist] : kinematics) {
			btRigidBody &body = *bodies[place];
			btTransform next;
			btTransformUtil::integrateTransform(body.getWorldTransform(), vec(twist.velocity), vec(twist.spin), 1 / trial.rate, next);
			body.setWorldTransform(next);
			for (int i = 0; i < body.getNumConstraintRefs(); i++)
				body.getConstraintRef(i)->getRigidBodyB().activate();
		}
		// With no substeps allowed, Bullet takes exactly this step and interpolates nothing.
		world.stepSimulation(1 / trial.rate, 0);
	}

	State state(size_t place) const {
		btTransform pose = bodies[place]->getWorldTransform() * solids[trial.bodies[place].shape].principal.inverse();
		btVector3 p = pose.getOrigin(), w = bodies[place]->getAngularVelocity();
		btQuaternion q = pose.getRotation();
		return {p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w(), w.x(), w.y(), w.z()};
	}

	int castRay(const Query &q) const {
		btCollisionWorld::ClosestRayResultCallback nearest(vec(q.start), endOf(q));
		world.rayTest(vec(q.start), endOf(q), nearest);
		return nearest.hasHit();
	}

	int castSphere(const Query &q) const {
		btCollisionWorld::ClosestConvexResultCallback nearest(vec(q.start), endOf(q));
		world.convexSweepTest(&castBall, at(vec(q.start)), at(endOf(q)), nearest);
		return nearest.hasHit();
	}

	int overlap(const Query &q) {
		BodyCounter counter;
		probe.setWorldTransform(at(vec(q.centre)));
		world.contactTest(&probe, counter);
		return counter.count;
	}

	size_t meshBytes() const { return 0; }

private:
	static btTransform at(const btVector3 &position) { return btTransform(btQuaternion::getIdentity(), position); }

	btVector3 endOf(const Query &q) const { return vec(q.start) + vec(q.direction) * trial.reach; }

	std::unique_ptr<btRigidBody> newBody(const BodyDef &def) const {
		const Solid &solid = solids[def.shape];
		btRigidBody::btRigidBodyConstructionInfo info(def.dynamic ? trial.density * solid.volume : 0, nullptr, solid.shape.get());
		if (def.dynamic)
			solid.shape->calculateLocalInertia(info.m_mass, info.m_localInertia);
		info.m_startWorldTransform = transformOf(def.pose) * solid.principal;
		// Bullet multiplies the figures of two surfaces.
		info.m_friction = std::sqrt(def.friction);
		info.m_restitution = std::sqrt(def.restitution);
		auto body = std::make_unique<btRigidBody>(info);
		body->setLinearVelocity(vec(def.twist.velocity));
		body->setAngularVelocity(vec(def.twist.spin));
		if (def.kinematic)
			body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
		if (def.kinematic || (def.dynamic && !trial.sleep))
			body->setActivationState(DISABLE_DEACTIVATION);
		if (def.bullet) {
			body->setCcdMotionThreshold(trial.shapes[def.shape].radius);
			body->setCcdSweptSphereRadius(trial.shapes[def.shape].radius / 2);
		}
		return body;
	}

	const Trial &trial;
	std::vector<Solid> solids;
	std::vector<std::unique_ptr<btRigidBody>> bodies;
	std::vector<std::unique_ptr<btTypedConstraint>> joints;
	std::map<size_t, Twist> kinematics;
	btSphereShape castBall{trial.castRadius}, overlapBall{trial.overlapRadius};
	btCollisionObject probe;
	btDefaultCollisionConfiguration configuration;
	btCollisionDispatcher dispatcher{&configuration};
	btDbvtBroadphase broadPhase;
	btSequentialImpulseConstraintSolver solver;
	// The world comes last, since its destructor visits all the rest.
	btDiscreteDynamicsWorld world{&dispatcher, &broadPhase, &solver, &configuration};
};

} // namespace

int main() {
	serve<World>("Bullet " + std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100));
}
