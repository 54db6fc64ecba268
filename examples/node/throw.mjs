// Takes the cube from the bench of `heft serve vr-lab`, and throws it: node examples/node/throw.mjs [URL]
import { setTimeout as sleep } from "node:timers/promises";
import { Room } from "./client.mjs";

const url = process.argv[2] ?? "ws://127.0.0.1:7777/rooms/lobby?player=node";
const room = new Room(url, (event) => event.type.startsWith("object_") && console.log(event.type, event.body));
await room.ready;

const cube = () => room.bodies.get("cube");
const [x = 0, y = 0, z = 0] = cube()?.position ?? [];
const start = performance.now();
let frames = 0;
let distance = 0;

/** Moves the hand up and back from the cube, in real time, for some frames. */
async function move({ count = 1, speed = 0, grip = 0 }) {
  for (let i = 0; i < count; i++) {
    distance += speed / 90;
    const right = { position: [x, y + distance, z + distance], grip };
    room.send({ t: frames++ / 90, head: { position: [x, 1.6, z + 0.7] }, right });
    await sleep(Math.max(0, start + (frames * 1000) / 90 - performance.now())); // This keeps t to real time.
  }
}

await move({ count: 9 });
console.log("the door:", await room.ask({ do: "grab", hand: "right", target: "door" }));
await move({ count: 27, grip: 1 });
await move({ count: 18, speed: 2, grip: 1 });
await move({ speed: 2 });

for (let wait = 0; wait < 300 && !(cube()?.asleep && cube()?.position[2] !== z); wait++) await sleep(100);
console.log("the cube lies at", JSON.stringify(cube()?.position));
room.close();
