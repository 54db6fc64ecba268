// Runs trials on Bullet, in single precision, at its default settings.
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <map>
#include <memory>

#include "protocol.h"

namespace {

btVector3 vec(const Triple &v) { return {v[0], v[1], v[2]}; }

struct Solid {
	std::unique_ptr<btCollisionShape> shape;
	float volume = 0;
};

Solid newSolid(const BodyDef &def) {
	if (def.shape == "box")
		return {std::make_unique<btBoxShape>(vec(def.size) / 2), def.size[0] * def.size[1] * def.size[2]};
	float radius = def.size[0], length = def.size[1];
	float volume = SIMD_PI * radius * radius * (radius * 4 / 3 + length);
	if (def.shape == "capsule")
		return {std::make_unique<btCapsuleShape>(radius, length), volume};
	return {std::make_unique<btSphereShape>(radius), volume};
}

class World {
public:
	explicit World(const Trial &trial) {
		world.setGravity(vec(trial.gravity));
		for (const BodyDef &def : trial.bodies)
			add(def);
	}

	// With no substeps allowed, Bullet takes exactly this step and interpolates nothing.
	void step(float seconds) { world.stepSimulation(seconds, 0); }

	State state(size_t i) const {
		btVector3 p = bodies[i]->getCenterOfMassPosition(), w = bodies[i]->getAngularVelocity();
		btQuaternion q = bodies[i]->getOrientation();
		return {p.x(), p.y(), p.z(), q.x(), q.y(), q.z(), q.w(), w.x(), w.y(), w.z()};
	}

private:
	void add(const BodyDef &def) {
		Solid &solid = solids[{def.shape, def.size}];
		if (!solid.shape)
			solid = newSolid(def);
		float mass = def.dynamic ? def.density * solid.volume : 0;
		btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, solid.shape.get());
		solid.shape->calculateLocalInertia(mass, info.m_localInertia);
		info.m_startWorldTransform.setOrigin(vec(def.position));
		// Bullet multiplies the figures of two surfaces.
		info.m_friction = std::sqrt(def.friction);
		info.m_restitution = std::sqrt(def.restitution);
		btRigidBody &body = *bodies.emplace_back(std::make_unique<btRigidBody>(info));
		body.setLinearVelocity(vec(def.velocity));
		body.setAngularVelocity(vec(def.spin));
		if (def.dynamic)
			body.setActivationState(DISABLE_DEACTIVATION);
		world.addRigidBody(&body);
	}

	// The world comes last, since its destructor visits all the rest.
	std::map<std::pair<std::string, Triple>, Solid> solids;
	std::vector<std::unique_ptr<btRigidBody>> bodies;
	btDefaultCollisionConfiguration configuration;
	btCollisionDispatcher dispatcher{&configuration};
	btDbvtBroadphase broadPhase;
	btSequentialImpulseConstraintSolver solver;
	btDiscreteDynamicsWorld world{&dispatcher, &broadPhase, &solver, &configuration};
};

} // namespace

int main() {
	serve<World>("Bullet " + std::to_string(btGetVersion() / 100) + "." + std::to_string(btGetVersion() % 100));
}
