// Takes the cube from the bench of `heft serve vr-lab`, and throws it: node examples/node/throw.mjs [URL]
import { setTimeout as sleep } from "node:timers/promises";
import { Room } from "./client.mjs";

const room = new Room(process.argv[2] ?? "ws://127.0.0.1:7777/rooms/lobby?player=node");
room.onEvent = (event) => event.type.startsWith("object_") && console.log(event.type, event.body);
await room.ready;

const cube = () => room.bodies.get("cube");
const [x = 0, y = 0, z = 0] = cube()?.position ?? [];
let frames = 0;

/** Sends the hand, in real time, as it flies up and back from the cube. @param {number} speed m/s @param {number} count */
async function move(speed, count, grip = 1, done = 0) {
  for (let i = done + 1; i <= done + count; i++) {
    const way = (speed * i) / 90;
    const right = { position: [x, y + way, z + way], grip };
    room.send({ t: frames++ / 90, head: { position: [x, 1.6, z + 0.7] }, right });
    await sleep(1000 / 90);
  }
}

await move(0, 9, 0);
console.log("the door:", await room.ask({ do: "grab", hand: "right", target: "door" }));
await move(0, 27);
await move(2, 18);
await move(2, 1, 0, 18);

for (let wait = 0; wait < 300 && !(cube()?.asleep && cube()?.position[2] !== z); wait++) await sleep(100);
console.log("the cube lies at", JSON.stringify(cube()?.position));
room.close();
