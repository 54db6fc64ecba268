// Runs trials on Jolt, on one thread and without locks, at its default settings.
#include <Jolt/Jolt.h> // must come before Jolt's other headers

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/GroupFilter.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

#include <cstring>
#include <stdexcept>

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

// Keeps jointed bodies from colliding. A body's subgroup is its place in the trial.
struct Jointed : GroupFilter {
	std::vector<Places> partners;

	bool CanCollide(const CollisionGroup &a, const CollisionGroup &b) const override {
		const Places &list = partners[a.GetSubGroupID()];
		return std::find(list.begin(), list.end(), b.GetSubGroupID()) == list.end();
	}
};

// Counts the bodies that a shape overlaps, and leaves each at its first hit.
struct BodyCounter : CollideShapeCollector {
	int count = 0;

	void AddHit(const CollideShapeResult &) override {
		count++;
		ForceEarlyOut();
	}

	void OnBodyEnd() override { ResetEarlyOutFraction(); }
};

// Keeps its memory between saves, and so is faster than Jolt's own recorder, which is a string stream.
struct Recorder : StateRecorder {
	std::vector<char> bytes;
	size_t at = 0;

	void WriteBytes(const void *data, size_t count) override {
		if (at + count > bytes.size())
			bytes.resize(2 * (at + count));
		std::memcpy(&bytes[at], data, count);
		at += count;
	}

	void ReadBytes(void *data, size_t count) override {
		std::memcpy(data, &bytes[at], count);
		at += count;
	}

	bool IsEOF() const override { return false; }
	bool IsFailed() const override { return false; }
};

Vec3 vec(const Triple &v) { return Vec3(v[0], v[1], v[2]); }

Quat rotationOf(const Pose &p) { return Quat(p.rotation[0], p.rotation[1], p.rotation[2], p.rotation[3]).Normalized(); }

Ref<ConvexShapeSettings> convexSettings(const ShapeDef &def) {
	if (def.kind == "sphere")
		return new SphereShapeSettings(def.radius);
	if (def.kind == "capsule")
		return new CapsuleShapeSettings(def.length / 2, def.radius);
	if (def.kind == "cylinder")
		return new CylinderShapeSettings(def.length / 2, def.radius, std::min({cDefaultConvexRadius, def.length / 2, def.radius}));
	if (def.kind == "box")
		return new BoxShapeSettings(vec(def.size) / 2, std::min(cDefaultConvexRadius, vec(def.size).ReduceMin() / 2));
	Array<Vec3> points;
	for (const Triple &point : def.points)
		points.push_back(vec(point));
	return new ConvexHullShapeSettings(points);
}

Ref<ShapeSettings> meshSettings(const ShapeDef &def) {
	VertexList vertices;
	for (const Triple &v : def.points)
		vertices.emplace_back(v[0], v[1], v[2]);
	IndexedTriangleList triangles;
	for (const auto &t : def.triangles)
		triangles.emplace_back(t[0], t[1], t[2], 0);
	return new MeshShapeSettings(vertices, triangles);
}

Ref<TwoBodyConstraintSettings> jointSettings(const JointDef &def) {
	RVec3 anchor = vec(def.frame.position);
	Vec3 axis = rotationOf(def.frame).RotateAxisX(), normal = rotationOf(def.frame).RotateAxisY();
	if (def.kind == "fixed") {
		auto *s = new FixedConstraintSettings;
		s->mPoint1 = s->mPoint2 = anchor;
		return s;
	}
	if (def.kind == "hinge") {
		auto *s = new HingeConstraintSettings;
		s->mPoint1 = s->mPoint2 = anchor;
		s->mHingeAxis1 = s->mHingeAxis2 = axis;
		s->mNormalAxis1 = s->mNormalAxis2 = normal;
		if (def.limited) {
			s->mLimitsMin = def.low;
			s->mLimitsMax = def.high;
		}
		return s;
	}
	if (def.kind == "slider") {
		auto *s = new SliderConstraintSettings;
		s->mPoint1 = s->mPoint2 = anchor;
		s->SetSliderAxis(axis);
		if (def.limited) {
			s->mLimitsMin = def.low;
			s->mLimitsMax = def.high;
		}
		return s;
	}
	if (!def.limited) {
		auto *s = new PointConstraintSettings;
		s->mPoint1 = s->mPoint2 = anchor;
		return s;
	}
	auto *s = new SwingTwistConstraintSettings;
	s->mPosition1 = s->mPosition2 = anchor;
	s->mTwistAxis1 = s->mTwistAxis2 = axis;
	s->mPlaneAxis1 = s->mPlaneAxis2 = normal;
	s->mNormalHalfConeAngle = s->mPlaneHalfConeAngle = def.cone;
	s->mTwistMinAngle = def.low;
	s->mTwistMaxAngle = def.high;
	return s;
}

class World {
public:
	static constexpr bool canRollBack = true;

	explicit World(const Trial &trial) : trial(trial), bodies(trial.bodies.size()) {
		system.Init(bodies.size(), 0, room, room, trees, treeFilter, pairs);
		system.SetGravity(vec(trial.gravity));
		for (const ShapeDef &def : trial.shapes) {
			ShapeSettings::ShapeResult result = shapeSettings(def)->Create();
			if (result.HasError())
				throw std::runtime_error(result.GetError().c_str());
			shapes.push_back(result.Get());
		}
		jointed->partners.resize(bodies.size());
		for (const JointDef &def : trial.joints) {
			jointed->partners[def.a].push_back(def.b);
			jointed->partners[def.b].push_back(def.a);
		}
	}

	// Bodies come and go in batches, which is Jolt's fastest way.
	void add(const Places &places) {
		for (size_t place : places)
			bodies[place] = editor().CreateBody(bodySettings(place));
		std::vector<BodyID> ids = idsOf(places);
		editor().AddBodiesFinalize(ids.data(), ids.size(), editor().AddBodiesPrepare(ids.data(), ids.size()), EActivation::Activate);
	}

	void remove(const Places &places) {
		std::vector<BodyID> ids = idsOf(places);
		editor().RemoveBodies(ids.data(), ids.size());
		editor().DestroyBodies(ids.data(), ids.size());
	}

	void finish() {
		for (const JointDef &def : trial.joints)
			system.AddConstraint(jointSettings(def)->Create(*bodies[def.a], *bodies[def.b]));
		system.OptimizeBroadPhase();
	}

	void move(size_t place, const Twist &twist) {
		editor().SetLinearAndAngularVelocity(bodies[place]->GetID(), vec(twist.velocity), vec(twist.spin));
	}

	void step() {
		if (system.Update(1 / trial.rate, 1, &scratch, &jobs) != EPhysicsUpdateError::None)
			throw std::runtime_error("Jolt's buffers are too small for this scene");
	}

	State state(size_t place) const {
		RVec3 p = bodies[place]->GetPosition();
		Quat q = bodies[place]->GetRotation();
		Vec3 w = bodies[place]->GetAngularVelocity();
		return {p.GetX(), p.GetY(), p.GetZ(), q.GetX(), q.GetY(), q.GetZ(), q.GetW(), w.GetX(), w.GetY(), w.GetZ()};
	}

	int castRay(const Query &q) const {
		RayCastResult hit;
		return system.GetNarrowPhaseQueryNoLock().CastRay(RRayCast(vec(q.start), vec(q.direction) * trial.reach), hit);
	}

	int castSphere(const Query &q) const {
		RShapeCast cast(castBall, Vec3::sOne(), RMat44::sTranslation(vec(q.start)), vec(q.direction) * trial.reach);
		ClosestHitCollisionCollector<CastShapeCollector> nearest;
		system.GetNarrowPhaseQueryNoLock().CastShape(cast, {}, vec(q.start), nearest);
		return nearest.HadHit();
	}

	int overlap(const Query &q) const {
		BodyCounter counter;
		system.GetNarrowPhaseQueryNoLock().CollideShape(overlapBall, Vec3::sOne(), RMat44::sTranslation(vec(q.centre)), {}, vec(q.centre), counter);
		return counter.count;
	}

	size_t meshBytes() const {
		size_t bytes = 0;
		for (const Shape *shape : shapes)
			if (shape->GetType() == EShapeType::Mesh)
				bytes += shape->GetStats().mSizeBytes;
		return bytes;
	}

	void save() {
		saved.at = 0;
		system.SaveState(saved);
	}

	void restore() {
		saved.at = 0;
		if (!system.RestoreState(saved))
			throw std::runtime_error("Jolt could not restore its state");
	}

private:
	BodyInterface &editor() { return system.GetBodyInterfaceNoLock(); }

	std::vector<BodyID> idsOf(const Places &places) const {
		std::vector<BodyID> ids;
		for (size_t place : places)
			ids.push_back(bodies[place]->GetID());
		return ids;
	}

	Ref<ShapeSettings> shapeSettings(const ShapeDef &def) const {
		if (def.kind == "mesh")
			return meshSettings(def);
		if (def.kind == "compound") {
			auto *compound = new StaticCompoundShapeSettings;
			for (const Part &part : def.parts)
				compound->AddShape(vec(part.pose.position), rotationOf(part.pose), shapes[part.shape]);
			return compound;
		}
		Ref<ConvexShapeSettings> convex = convexSettings(def);
		convex->mDensity = trial.density;
		return convex.GetPtr();
	}

	BodyCreationSettings bodySettings(size_t place) const {
		const BodyDef &def = trial.bodies[place];
		EMotionType motion = def.dynamic ? EMotionType::Dynamic : def.kinematic ? EMotionType::Kinematic : EMotionType::Static;
		BodyCreationSettings body(shapes[def.shape], vec(def.pose.position), rotationOf(def.pose), motion,
			motion == EMotionType::Static ? still : moving);
		body.mLinearVelocity = vec(def.twist.velocity);
		body.mAngularVelocity = vec(def.twist.spin);
		body.mFriction = def.friction;
		body.mRestitution = def.restitution;
		body.mLinearDamping = body.mAngularDamping = 0;
		body.mAllowSleeping = trial.sleep;
		body.mMotionQuality = def.bullet ? EMotionQuality::LinearCast : EMotionQuality::Discrete;
		body.mCollisionGroup.SetSubGroupID(place);
		if (!jointed->partners[place].empty())
			body.mCollisionGroup.SetGroupFilter(jointed);
		return body;
	}

	const Trial &trial;
	std::vector<Body *> bodies;
	// The buffers are in proportion to the scene, since Jolt clears its tables in each step.
	uint room = std::max<uint>(1024, 16 * bodies.size());
	Trees trees;
	Pairs pairs;
	ObjectVsBroadPhaseLayerFilterTable treeFilter{trees, layerCount, pairs, layerCount};
	TempAllocatorImpl scratch{(64 << 20) + 1024 * room};
	JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
	PhysicsSystem system;
	std::vector<RefConst<Shape>> shapes;
	RefConst<Shape> castBall = new SphereShape(trial.castRadius), overlapBall = new SphereShape(trial.overlapRadius);
	Ref<Jointed> jointed = new Jointed;
	Recorder saved;
};

} // namespace

int main() {
	RegisterDefaultAllocator();
	Factory::sInstance = new Factory;
	RegisterTypes();
	serve<World>("Jolt " + std::to_string(JPH_VERSION_MAJOR) + "." + std::to_string(JPH_VERSION_MINOR));
}
