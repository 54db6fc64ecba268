// @ts-check
// Runs trials on Rapier at its default settings. ../protocol.go describes the protocol.
import { createInterface } from "node:readline";
import RAPIER from "@dimforge/rapier3d-simd-compat";

/** The words of one line, taken in order. */
class Fields {
	/** @param {string} line */
	constructor(line) {
		this.words = line.split(" ");
	}

	word() {
		const word = this.words.shift();
		if (word === undefined) throw new Error("a line of the trial is too short");
		return word;
	}

	number() {
		return Number(this.word());
	}

	vector() {
		return { x: this.number(), y: this.number(), z: this.number() };
	}
}

/**
 * @param {string} shape
 * @param {RAPIER.Vector} size
 */
function newCollider(shape, size) {
	if (shape === "sphere") return RAPIER.ColliderDesc.ball(size.x);
	if (shape === "capsule") return RAPIER.ColliderDesc.capsule(size.y / 2, size.x);
	return RAPIER.ColliderDesc.cuboid(size.x / 2, size.y / 2, size.z / 2);
}

/**
 * @param {RAPIER.World} world
 * @param {Fields} fields
 */
function addBody(world, fields) {
	const collider = newCollider(fields.word(), fields.vector());
	const def = fields.number() ? RAPIER.RigidBodyDesc.dynamic() : RAPIER.RigidBodyDesc.fixed();
	def.translation = fields.vector();
	def.linvel = fields.vector();
	def.angvel = fields.vector();
	const body = world.createRigidBody(def.setCanSleep(false));
	collider.setFriction(fields.number()).setRestitution(fields.number()).setDensity(fields.number());
	world.createCollider(collider, body);
	return body;
}

/**
 * Steps the engine alone. World.step also brings every body's JavaScript wrapper
 * up to date, which is no cost of the physics.
 * @param {RAPIER.World} w
 */
function step(w) {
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

/**
 * @param {Fields} header
 * @param {AsyncIterator<string>} lines
 */
async function answer(header, lines) {
	const rate = header.number();
	const world = new RAPIER.World(header.vector());
	world.timestep = 1 / rate;
	const frames = header.number(), stepsPerFrame = header.number(), count = header.number();
	const bodies = [];
	while (bodies.length < count) bodies.push(addBody(world, new Fields((await lines.next()).value)));

	const states = [];
	let spent = 0;
	for (let frame = 0; frame < frames; frame++) {
		const start = cpuSeconds();
		for (let i = 0; i < stepsPerFrame; i++) step(world);
		spent += cpuSeconds() - start;
		states.push(...bodies.map(stateOf));
	}
	world.free();
	return [...states, spent].join("\n");
}

await RAPIER.init();
console.log(`Rapier ${RAPIER.version()}`);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
for (let line = await lines.next(); !line.done; line = await lines.next()) {
	console.log(await answer(new Fields(line.value), lines));
}
