heft: 1
description: A desktop player uses a door, a locker, a spawner, a bench and a crate, and revives a teammate.
bodies:
  - {name: wall-left, motion: static, shape: {box: [3, 2.4, 0.1]}, position: [-2, 1.2, -4]}
  - {name: wall-right, motion: static, shape: {box: [3, 2.4, 0.1]}, position: [2, 1.2, -4]}
  - name: door
    motion: static
    shape: {compound: [{shape: {box: [0.96, 2.1, 0.06]}}, {shape: {sphere: 0.045}, position: [0.35, 0, 0.06]}]}
    position: [0, 1.05, -4]
    reach_point: [0.35, 0, 0.06]
    actions:
      - {verb: unlock, kind: hold, seconds: 1, requires: key, once: true, weight: 2}
      - {verb: swing, after: unlock, weight: 1, moves_to: {position: [-0.48, 1.05, -4.48], rotation: {axis: [0, 1, 0], degrees: 90}}}
      - {verb: knock, cooldown: 1}
      - {verb: peek, local: true, weight: -1}
  - name: locker
    motion: static
    shape: {box: [0.6, 1.9, 0.5]}
    position: [-2, 0.95, -3.65]
    actions: [{verb: pry, kind: mash, presses: 4, gap: 0.6, once: true}, {verb: search, kind: hold, seconds: 1.5, after: pry}]
  - name: bench
    motion: static
    shape: {box: [1.4, 0.9, 0.6]}
    position: [2.2, 0.45, -3.5]
    reach_point: [0, 0.45, 0]
    actions: [{verb: insert, inserts: part}, {verb: assemble, kind: hold, seconds: 2, slots: 2, after: insert}]
  - name: dispenser
    motion: static
    shape: {cylinder: [0.25, 1.1]}
    position: [3, 0.55, -1.2]
    reach_point: [0, 0.5, 0]
    spawner:
      cooldown: 2
      position: [0, 0.7, 0]
      item: {name: battery, shape: {cylinder: [0.04, 0.16]}, mass: 0.4, tags: [part], grab: {}}
  - {name: shelf, motion: static, shape: {box: [0.5, 1, 1.2]}, position: [-2.8, 0.5, -1.4]}
  - {name: key, shape: {box: [0.06, 0.02, 0.16]}, mass: 0.05, position: [-2.7, 1.01, -1.1], tags: [key], carry: {}}
  - {name: vase, shape: {cylinder: [0.07, 0.24]}, mass: 0.8, position: [-2.75, 1.12, -1.75], carry: {fragile: true}}
  - {name: crate, shape: {box: [0.55, 0.55, 0.55]}, mass: 20, position: [-0.9, 0.275, -1.9], carry: {two_handed: true}}
players:
  - name: ada
    class: engineer
    position: [0, 0, 0]
    script:
      - {t: 0.5, do: move, position: [-1.6, 0, -1.1]}
      - {t: 0.5, do: look, at: [-2.7, 1.01, -1.1]}
      - {t: 1, do: press}
      - {t: 1.5, do: move, position: [0, 0, -2.7]}
      - {t: 1.5, do: look, at: [0.2, 1.2, -4]}
      - {t: 2, do: press}
      - {t: 3.2, do: release}
      - {t: 3.5, do: press}
      - {t: 4, do: drop}
      - {t: 4.5, do: move, position: [-2, 0, -2.5]}
      - {t: 4.5, do: look, at: [-2, 1.3, -3.5]}
      - {t: 4.8, do: press}
      - {t: 5.1, do: press}
      - {t: 5.4, do: press}
      - {t: 5.7, do: press}
      - {t: 6, do: move, position: [2, 0, -1.2]}
      - {t: 6, do: look, at: [3, 1, -1.2]}
      - {t: 6.5, do: press}
      - {t: 7, do: press}
      - {t: 7.5, do: move, position: [2.2, 0, -2.4]}
      - {t: 7.5, do: look, at: [2.2, 0.9, -3.5]}
      - {t: 8, do: press}
      - {t: 8.5, do: move, position: [-0.9, 0, -0.8]}
      - {t: 8.5, do: look, at: [-0.9, 0.4, -1.9]}
      - {t: 9, do: press}
      - {t: 9.5, do: throw}
      - {t: 10, do: drop}
      - {t: 10.5, do: move, position: [0.6, 0, -0.6]}
      - {t: 10.5, do: look, at: [1, 0.9, -1.8]}
      - {t: 11, do: press}
      - {t: 14.2, do: release}
      - {t: 14.5, do: move, position: [-1.7, 0, -1.9]}
      - {t: 14.5, do: look, at: [-2.75, 1.15, -1.75]}
      - {t: 15, do: press}
      - {t: 15.5, do: look, at: [2, 2, 2]}
      - {t: 16, do: throw, charge: 0.4}
  - {name: ben, position: [1, 0, -1.8], script: [{t: 0, do: down}]}
expect:
  - {event: prop_interacted, body: door, verb: unlock, class: engineer, held_seconds: 1, t: 3, count: 1}
  - {event: prop_interacted, body: door, verb: swing, count: 1}
  - {body: door, position: [-0.48, 1.05, -4.48]}
  - {event: prop_interacted, body: locker, verb: pry, t: 5.7, count: 1}
  - {event: interaction_refused, body: dispenser, reason: cooldown, count: 1}
  - {event: prop_interacted, body: bench, verb: insert, other: battery-1, count: 1}
  - {body: battery-1, present: false}
  - {player: ada, t: 9.2, carrying: crate, tags: [carrying, two_handed], speed_factor: 0.6}
  - {event: interaction_refused, body: crate, reason: too_heavy, count: 1}
  - {event: player_revived, player: ben, t: 14}
  - {event: object_marked, body: vase, count: 1}
  - {event: interaction_refused, count: 2}
