// @ts-check
// Runs trials on Rapier at its default settings. ../protocol.go describes the protocol.
// It reports no figures, since each query or edit would mostly time the JavaScript wrapper.
import { createInterface } from "node:readline";
import RAPIER from "@dimforge/rapier3d-simd-compat";

/** The words of one line, taken in order. */
class Fields {
	/** @param {string} line */
	constructor(line) {
		this.words = line.split(" ").values();
	}

	word() {
		const { value } = this.words.next();
		if (value === undefined) throw new Error("a line of the trial is too short");
		return value;
	}

	number() {
		return Number(this.word());
	}

	flag() {
		return this.word() === "1";
	}

	vector() {
		return { x: this.number(), y: this.number(), z: this.number() };
	}

	pose() {
		return { position: this.vector(), rotation: { ...this.vector(), w: this.number() } };
	}

	/** Reads a count, and then three numbers for each. */
	triples() {
		return Array.from({ length: 3 * this.number() }, () => this.number());
	}
}

/**
 * @param {RAPIER.Rotation} a
 * @param {RAPIER.Rotation} b
 */
function multiply(a, b) {
	return {
		x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
		y: a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
		z: a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
		w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
	};
}

/**
 * Returns a frame of the world as a body sees it.
 * @param {RAPIER.RigidBody} body
 * @param {ReturnType<Fields["pose"]>} frame
 * @returns {[RAPIER.Vector, RAPIER.Rotation]}
 */
function local(body, { position, rotation }) {
	const p = body.translation(), q = body.rotation();
	const inverse = { x: -q.x, y: -q.y, z: -q.z, w: q.w };
	const offset = { x: position.x - p.x, y: position.y - p.y, z: position.z - p.z, w: 0 };
	return [multiply(multiply(inverse, offset), q), multiply(inverse, rotation)];
}

/**
 * @param {Fields} fields
 * @param {RAPIER.Shape[]} earlier
 * @returns {RAPIER.Shape}
 */
function newShape(fields, earlier) {
	const kind = fields.word();
	if (kind === "box") return new RAPIER.Cuboid(fields.number() / 2, fields.number() / 2, fields.number() / 2);
	if (kind === "sphere") return new RAPIER.Ball(fields.number());
	if (kind === "hull") return new RAPIER.ConvexPolyhedron(new Float32Array(fields.triples()));
	if (kind === "mesh") return new RAPIER.TriMesh(new Float32Array(fields.triples()), new Uint32Array(fields.triples()));
	if (kind === "compound") {
		const parts = Array.from({ length: fields.number() }, () => ({ shape: earlier[fields.number()], ...fields.pose() }));
		return RAPIER.ColliderDesc.compound(parts.map((p) => p.shape), parts.map((p) => p.position), parts.map((p) => p.rotation)).shape;
	}
	const radius = fields.number(), length = fields.number();
	return new (kind === "capsule" ? RAPIER.Capsule : RAPIER.Cylinder)(length / 2, radius);
}

/** @type {Record<string, RAPIER.RigidBodyType>} */
const motions = {
	dynamic: RAPIER.RigidBodyType.Dynamic,
	kinematic: RAPIER.RigidBodyType.KinematicVelocityBased,
	static: RAPIER.RigidBodyType.Fixed,
};

/**
 * Returns a function that adds the body, and can do so again.
 * @param {RAPIER.World} world
 * @param {Fields} fields
 * @param {{shapes: RAPIER.Shape[], density: number, sleep: boolean}} trial
 */
function bodyMaker(world, fields, { shapes, density, sleep }) {
	const collider = new RAPIER.ColliderDesc(shapes[fields.number()]).setDensity(density);
	const def = new RAPIER.RigidBodyDesc(motions[fields.word()]).setCanSleep(sleep).setCcdEnabled(fields.flag());
	({ position: def.translation, rotation: def.rotation } = fields.pose());
	def.linvel = fields.vector();
	def.angvel = fields.vector();
	collider.setFriction(fields.number()).setRestitution(fields.number());
	return () => {
		const body = world.createRigidBody(def);
		world.createCollider(collider, body);
		return body;
	};
}

/**
 * The axes that each kind of joint locks, as a JointAxesMask.
 * @type {Record<string, number>}
 */
const locks = { fixed: 0b111111, hinge: 0b110111, slider: 0b111110, ball: 0b000111 };

/**
 * The wrapper has no cone, so a ball joint's swing is limited on each of its two axes.
 * @param {RAPIER.World} world
 * @param {Fields} fields
 * @param {RAPIER.RigidBody[]} bodies
 */
function addJoint(world, fields, bodies) {
	const kind = fields.word(), a = bodies[fields.number()], b = bodies[fields.number()], frame = fields.pose();
	const x = { x: 1, y: 0, z: 0 };
	const joint = world.createImpulseJoint(RAPIER.JointData.generic(x, x, x, locks[kind]), a, b, true);
	joint.setLocalFrame1(...local(a, frame));
	joint.setLocalFrame2(...local(b, frame));
	joint.setContactsEnabled(false);
	if (!fields.flag()) return;
	/** @type {(axis: number, low: number, high: number) => void} */
	const limit = (axis, low, high) => world.impulseJoints.raw.jointSetLimits(joint.handle, axis, low, high);
	limit(kind === "slider" ? RAPIER.JointAxis.LinX : RAPIER.JointAxis.AngX, fields.number(), fields.number());
	const cone = fields.number();
	if (cone === 0) return;
	limit(RAPIER.JointAxis.AngY, -cone, cone);
	limit(RAPIER.JointAxis.AngZ, -cone, cone);
}

/**
 * Steps the engine alone. World.step also brings every body's JavaScript wrapper
 * up to date, which is no cost of the physics.
 * @param {RAPIER.World} w
 */
function stepEngine(w) {
	w.physicsPipeline.step(w.gravity, w.integrationParameters, w.islands, w.broadPhase, w.narrowPhase,
		w.bodies, w.colliders, w.softBodies, w.impulseJoints, w.multibodyJoints, w.ccdSolver);
}

/** @param {RAPIER.RigidBody} body */
function stateOf(body) {
	const p = body.translation(), q = body.rotation(), w = body.angvel();
	return [p.x, p.y, p.z, q.x, q.y, q.z, q.w, w.x, w.y, w.z].join(" ");
}

function cpuSeconds() {
	const { user, system } = process.cpuUsage();
	return (user + system) / 1e6;
}

/** @param {AsyncIterator<string>} lines */
async function readList(lines) {
	const count = Number((await lines.next()).value), items = [];
	while (items.length < count) items.push(new Fields((await lines.next()).value));
	return items;
}

/**
 * @param {Fields} header
 * @param {AsyncIterator<string>} lines
 */
async function answer(header, lines) {
	const rate = header.number();
	const world = new RAPIER.World(header.vector());
	world.timestep = 1 / rate;
	const density = header.number(), sleep = header.flag(), warmUp = header.number(), churn = header.number();
	const frames = header.number(), stepsPerFrame = header.number();

	/** @type {RAPIER.Shape[]} */
	const shapes = [];
	for (const fields of await readList(lines)) shapes.push(newShape(fields, shapes));
	const makers = (await readList(lines)).map((fields) => bodyMaker(world, fields, { shapes, density, sleep }));
	const bodies = makers.map((make) => make());
	for (const fields of await readList(lines)) addJoint(world, fields, bodies);
	const hands = (await readList(lines)).map((fields) => ({ body: bodies[fields.number()], fields }));
	await readList(lines); // These are the queries.

	let churned = 0;
	function step() {
		for (let i = 0; i < churn; i++) {
			const place = churned++ % bodies.length;
			world.removeRigidBody(bodies[place]);
			bodies[place] = makers[place]();
		}
		for (const { body, fields } of hands) {
			body.setLinvel(fields.vector(), true);
			body.setAngvel(fields.vector(), true);
		}
		stepEngine(world);
	}

	for (let i = 0; i < warmUp; i++) step();
	const states = [], times = [];
	for (let frame = 0; frame < frames; frame++) {
		for (let i = 0; i < stepsPerFrame; i++) {
			const start = cpuSeconds();
			step();
			times.push(cpuSeconds() - start);
		}
		states.push(...bodies.map(stateOf));
	}
	world.free();
	return [...states, times.join(" "), ""].join("\n");
}

await RAPIER.init();
console.log(`Rapier ${RAPIER.version()}`);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
for (let line = await lines.next(); !line.done; line = await lines.next()) {
	console.log(await answer(new Fields(line.value), lines));
}
