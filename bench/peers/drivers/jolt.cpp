// Runs trials on Jolt, on one thread, at its default settings.
#include <Jolt/Jolt.h> // must come before Jolt's other headers

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <map>
#include <stdexcept>
#include <tuple>

#include "protocol.h"

using namespace JPH;

namespace {

// Static and dynamic bodies get a tree each, as Jolt advises.
enum : ObjectLayer { still, moving, layerCount };

struct Trees : BroadPhaseLayerInterfaceTable {
	Trees() : BroadPhaseLayerInterfaceTable(layerCount, layerCount) {
		for (ObjectLayer layer : {still, moving})
			MapObjectToBroadPhaseLayer(layer, BroadPhaseLayer(layer));
	}
};

struct Pairs : ObjectLayerPairFilterTable {
	Pairs() : ObjectLayerPairFilterTable(layerCount) {
		for (ObjectLayer layer : {still, moving})
			EnableCollision(moving, layer);
	}
};

Vec3 vec(const Triple &v) { return Vec3(v[0], v[1], v[2]); }

ConvexShape *newShape(const BodyDef &def) {
	if (def.shape == "sphere")
		return new SphereShape(def.size[0]);
	if (def.shape == "capsule")
		return new CapsuleShape(def.size[1] / 2, def.size[0]);
	Vec3 half = vec(def.size) / 2;
	return new BoxShape(half, std::min(cDefaultConvexRadius, half.ReduceMin()));
}

class World {
public:
	explicit World(const Trial &trial) {
		// Buffers in proportion to the scene, since Jolt clears its tables in each step.
		uint count = trial.bodies.size(), room = std::max(1024u, 16 * count);
		system.Init(count, 0, room, room, trees, treeFilter, pairs);
		system.SetGravity(vec(trial.gravity));
		for (const BodyDef &def : trial.bodies)
			add(def);
		system.OptimizeBroadPhase();
	}

	void step(float seconds) {
		if (system.Update(seconds, 1, &scratch, &jobs) != EPhysicsUpdateError::None)
			throw std::runtime_error("Jolt's buffers are too small for this scene");
	}

	State state(size_t i) const {
		RVec3 p = bodies[i]->GetPosition();
		Quat q = bodies[i]->GetRotation();
		Vec3 w = bodies[i]->GetAngularVelocity();
		return {p.GetX(), p.GetY(), p.GetZ(), q.GetX(), q.GetY(), q.GetZ(), q.GetW(), w.GetX(), w.GetY(), w.GetZ()};
	}

private:
	void add(const BodyDef &def) {
		Ref<ConvexShape> &shape = shapes[{def.shape, def.size, def.density}];
		if (shape == nullptr) {
			shape = newShape(def);
			shape->SetDensity(def.density);
		}
		BodyCreationSettings body(shape.GetPtr(), vec(def.position), Quat::sIdentity(),
			def.dynamic ? EMotionType::Dynamic : EMotionType::Static, def.dynamic ? moving : still);
		body.mLinearVelocity = vec(def.velocity);
		body.mAngularVelocity = vec(def.spin);
		body.mFriction = def.friction;
		body.mRestitution = def.restitution;
		body.mLinearDamping = body.mAngularDamping = 0;
		body.mAllowSleeping = false;
		bodies.push_back(system.GetBodyInterface().CreateBody(body));
		system.GetBodyInterface().AddBody(bodies.back()->GetID(), EActivation::Activate);
	}

	Trees trees;
	Pairs pairs;
	ObjectVsBroadPhaseLayerFilterTable treeFilter{trees, layerCount, pairs, layerCount};
	TempAllocatorImpl scratch{64 << 20};
	JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
	PhysicsSystem system;
	std::map<std::tuple<std::string, Triple, float>, Ref<ConvexShape>> shapes;
	std::vector<Body *> bodies;
};

} // namespace

int main() {
	RegisterDefaultAllocator();
	Factory::sInstance = new Factory;
	RegisterTypes();
	serve<World>("Jolt " + std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR));
}
