heft: 1
bodies:
  - {name: wall, motion: static, shape: {box: [4, 3, 0.2]}, position: [0, 1.5, -3]}
  - {name: rack, motion: static, shape: {box: [0.4, 1, 0.4]}, position: [1, 0.5, 0], dock: {position: [0, 0.6, 0], accepts: [pot]}}
  - {name: vase, shape: {sphere: 0.1}, mass: 0.5, position: [1, 1.1, 0], tags: [pot], health: 1, carry: {fragile: true}}
players:
  - {name: a, position: [0, 0, 0], script: [{t: 1, do: pick_up, target: vase}, {t: 3, do: throw, aim: [0, 0, -1]}]}
expect:
  - {event: undocked, body: vase, t: 1}
  - {event: object_landed, body: vase, other: wall}
  - {event: object_marked, body: vase, count: 1}
  - {event: damaged, count: 0}
