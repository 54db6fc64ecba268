heft: 1
description: "Three raised lids. One falls to its limit, one falls onto its chest, and one stays where it is, with its weight on the scales."
duration: 3
bodies:
  - &lid {name: falling, shape: {box: [0.4, 0.02, 0.4]}, position: [0, 1, 0], handle: {turn: [1, 0, 0], pivot: [0, 0, -0.2], range: [0, 60], falls: true}}
  - {<<: *lid, name: landing, position: [1, 1, 0], handle: {turn: [1, 0, 0], pivot: [0, 0, -0.2], falls: true}}
  - {name: chest, motion: static, shape: {box: [0.4, 0.89, 0.4]}, position: [1, 0.445, 0.15]}
  - {name: scales, shape: {box: [0.4, 0.1, 0.4]}, position: [2, 0.9, 0], mass: 2}
  - {<<: *lid, name: staying, position: [2, 1, 0], mass: 3, handle: {turn: [1, 0, 0], pivot: [0, 0, -0.2], parent: scales}}
  - {name: pendulum, shape: {capsule: [0.02, 0.2]}, position: [3.1, 1, 0], rotation: [0, 0, 0.7071, 0.7071], handle: {tilt: [[1, 0, 0], [0, 0, 1]], pivot: [0, 0.1, 0], damping: 8, falls: true}}
joints:
  - {name: post, type: fixed, body: scales}
expect:
  - {body: falling, value: 60, asleep: true}
  - {body: landing, value: [13, 16], asleep: true}
  - {body: staying, value: 0, within: 0, asleep: true}
  - {joint: post, force: [0, 49.05, 0], within: 0.5}
  - {body: pendulum, position: [3, 0.9, 0], within: 0.005}
