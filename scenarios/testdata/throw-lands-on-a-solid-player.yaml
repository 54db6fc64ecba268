heft: 1
duration: 2
supply: {shape: {sphere: 0.04}, passes_through: net}
bodies:
  - {name: net, motion: static, shape: {box: [4, 3, 0.01]}, position: [0, 1.5, -1]}
players:
  - {name: pitcher, solid: true, log: toss.jsonl}
  - {name: catcher, solid: true, keys: [{t: 0, head: {position: [0.2, 1.6, -2]}}]}
expect:
  # From z = −0.6 at 3 m/s, to the two radii short of z = −2.
  - {event: object_landed, player: pitcher, other: catcher, distance_landed: 1.16, count: 1}
