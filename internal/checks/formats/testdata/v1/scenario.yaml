heft: 1
description: A synthetic scene with a little of everything.
rate: 60
duration: 1.5
gravity: [0, -9.8, 0]
floor: {friction: 0.7, restitution: 0.1, rolling_resistance: 0.02, layer: ground, ignores: [ghost], contacts: false}
sleep: true
workers: 2
contacts: false
profiles:
  heavy: {hold: physics, pivot: midpoint, shared: true}
  notched: {range: [-45, 45], detents: [-45, 0, 45]}
throw: {profile: profile.json, gain: 1.1}
supply: {name: pebble, keep: 4, shape: {sphere: 0.03}}
bodies:
  - {name: table, motion: static, shape: {box: [2, 0.9, 0.6]}, position: [0, 0.45, -0.6]}
  - {name: ramp, shape: {mesh: {file: ramp.obj, unit: cm, axes: z_up}}, position: [6, 0, 0]}
  - {name: zone, sensor: true, shape: {box: [1, 1, 1]}, position: [-4, 0.5, 0]}
  - {name: ball, kind: toy, tags: [round], shape: {sphere: 0.04}, mass: 0.145, position: [0.2, 0.94, -0.4], drag: 0.47, magnus: 1, usable: true, grab: {far: pull}}
  - {name: rock, shape: {hull: [[0, 0, 0], [0.2, 0, 0], [0, 0.2, 0], [0, 0, 0.2]]}, density: 2000, scale: 1.5, position: [-4, 1.5, 0], velocity: [0, -1, 0], spin: [0, 2, 0], linear_damping: 0.1, angular_damping: 0.2, contacts: true}
  - {name: ghost, motion: kinematic, shape: {capsule: [0.1, 0.4]}, position: [-6, 1, 0], velocity: [0, 0, 0.5], layer: ghost, ignores: [default], passes_through: [rock]}
  - {name: crate, shape: {box: [0.3, 0.3, 0.3]}, mass: 20, position: [-0.7, 1.05, -0.6], grab: heavy}
  - name: hammer
    shape: {compound: [{shape: {box: [0.03, 0.03, 0.3]}}, {shape: {cylinder: [0.015, 0.1]}, position: [0, 0, -0.17], rotation: {axis: [0, 0, 1], degrees: 90}}]}
    position: [0.7, 0.92, -0.6]
    grab: {toggle: true, scale: [0.5, 2], points: [{position: [0, 0, 0.1], to: [0, 0, 0]}]}
    strike: {from: [0, 0, 0], to: [0, 0, -0.17], radius: 0.03, min_speed: 2}
  - {name: bow, motion: kinematic, shape: {box: [0.04, 1, 0.04]}, position: [3, 1.4, 0], grab: {}, bow: {brace: 0.15, draw: 0.5, speed: 30}}
  - {name: quiver, motion: static, shape: {cylinder: [0.07, 0.6]}, position: [3.5, 0.8, 0], quiver: [arrow]}
  - &long {name: arrow, shape: {box: [0.01, 0.01, 0.75]}, mass: 0.025, position: [3.5, 1.2, 0], rotation: [0, 0, 0, 1], grab: {}, arrow: true}
  - {<<: *long, name: spear, arrow: false, spear: {tip: [0, 0, -0.375]}, position: [3, 1, -4], velocity: [0, 0, -12]}
  - {name: target, motion: static, shape: {box: [1, 2, 0.3]}, position: [3, 1, -5], health: {points: 1000, fragments: 4}}
  - {name: charger, motion: static, shape: {box: [0.2, 1, 0.2]}, position: [-2, 0.5, 2], dock: {position: [0, 0.56, 0], accepts: [cell], distance: 0.2, degrees: 40, blend: 0.05}}
  - {name: cell, shape: {cylinder: [0.025, 0.1]}, position: [-2, 1.1, 2], tags: [cell], grab: {}}
  - {name: drawer, shape: {box: [0.4, 0.15, 0.5]}, position: [0, 0.5, -0.5], handle: {slide: [0, 0, 1], range: [0, 0.4], friction: 1, parent: table}}
  - {name: lever, shape: {capsule: [0.02, 0.3]}, position: [0, 1, -3], handle: {profile: notched, turn: [1, 0, 0], pivot: [0, -0.15, 0]}}
  - {name: stick, shape: {capsule: [0.015, 0.2]}, position: [0.5, 1, -3], handle: {tilt: [[1, 0, 0], [0, 0, 1]], range: [-30, 30], spring: {hertz: 3, damping_ratio: 0.6}}}
  - {name: button, shape: {cylinder: [0.04, 0.04]}, position: [1, 1, -3], handle: {press: [0, -1, 0], range: [0, 0.02]}}
  - {name: key, title: A key, motion: kinematic, shape: {box: [0.1, 0.1, 0.1]}, position: [0, 1.2, 3], tags: [key], carry: {fragile: true, two_handed: false}}
  - name: locker
    motion: static
    shape: {box: [0.6, 1.9, 0.5]}
    position: [1, 0.95, 3]
    reach_point: [0, 0, 0.25]
    actions:
      - {verb: unlock, kind: hold, seconds: 1, requires: key, once: true, weight: 2}
      - {verb: pry, kind: mash, presses: 4, gap: 0.6, after: unlock, moves_to: {position: [1, 0.95, 2]}}
      - {verb: insert, inserts: cell, cooldown: 1}
      - {verb: assemble, kind: hold, seconds: 2, slots: 2}
      - {verb: peek, local: true}
  - {name: dispenser, motion: static, shape: {box: [0.3, 1, 0.3]}, position: [-1, 0.5, 3], spawner: {keep: 2, cooldown: 2, position: [0, 0.7, 0], item: {name: coin, shape: {sphere: 0.02}}}}
  - &weight {name: a, shape: {sphere: 0.1}, position: [10, 2, 0]}
  - {<<: *weight, name: b, position: [11, 2, 0]}
  - {<<: *weight, name: c, position: [12, 2, 0]}
  - {<<: *weight, name: d, position: [13, 2, 0]}
  - {<<: *weight, name: e, position: [14, 2, 0]}
  - {<<: *weight, name: f, position: [15, 2, 0]}
joints:
  - {name: weld, type: fixed, body: a, to: b, collide: true}
  - {name: hinge, type: hinge, body: b, anchor: [11, 2.5, 0], axis: [0, 0, 1], limit: [-20, 20], motor: {speed: 10, max_force: 5}}
  - {name: rail, type: slider, body: c, axis: [0, 1, 0], spring: {hertz: 2, damping_ratio: 0.5, rest: 0.1}}
  - {name: socket, type: ball, body: d, anchor: [13, 2.5, 0], axis: [0, 1, 0], cone: 30}
  - {name: rope, type: distance, body: e, to_anchor: [14, 3, 0], limit: [0, 1.2]}
  - {name: drive, type: drive, body: f, max_force: 100, max_torque: 10, target: {position: [15, 2.2, 0]}}
players:
  - {name: logged, log: log.jsonl, grip: grip, join: 0.1, throw: heft, script: [{t: 1, do: leave}]}
  - name: ada
    solid: true
    buttons: hold
    grabs_never: [key]
    grip_closes: 0.85
    focus_rate: 20
    net: {latency: 0.02, jitter: 0.01, loss: 0.1, duplication: 0.05, seed: 7}
    script: [{t: 1.2, do: net, loss: 0}]
    keys:
      - {t: 0, head: {position: [0, 1.6, 0.2]}, right: {position: [0.2, 0.94, -0.4], grip: 0, trigger: 0, aim: {position: [0.2, 0.94, -0.4]}}}
      - {t: 0.3, right: {position: [0.2, 0.94, -0.4], grip: 1}, origin: {position: [0, 0, 0]}}
      - {t: 0.6, right: {position: [0.2, 1.5, -1], grip: 0}}
      - {t: 1, right: {tracked: false}, event: recenter, origin: {position: [0, 0, 0.2], travel: true}}
  - {name: bo, position: [0, 0, 4], tags: [crew], revive_seconds: 2, script: [{t: 1, do: down}, {t: 1.2, do: revive}]}
script:
  - {t: 0.1, do: force, body: e, seconds: 0.2, force: [1, 0, 0], torque: [0, 0.1, 0]}
  - {t: 0.2, do: impulse, body: d, impulse: [0, 0, 1], angular_impulse: [0, 0.01, 0], at: [0, 0.05, 0]}
  - {t: 0.3, do: set, joint: hinge, limit: [-40, 40]}
  - {t: 1.3, do: remove, joint: weld}
  - {t: 1.4, do: remove, body: ghost}
expect:
  - {event: object_thrown, body: pebble, after: 0.3, before: 1.2, count: [1, 1]}
  - {body: table, t: 1, position: [0, 0.45, -0.6], speed: [0, 0.1], within: 0.001}
  - {body: cell, docked_to: charger, seen_by: ada}
  - {body: ghost, present: false}
  - {player: bo, t: 1.1, downed: true}
  - {joint: rope, value: [0, 1.3]}
