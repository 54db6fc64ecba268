heft: 1
description: A door, a drawer, a pendulum, a rope, a welded sign and a drive.
duration: 4
bodies:
  - {name: door, shape: {box: [0.8, 2, 0.04]}, mass: 20, position: [0.4, 1.05, 0]}
  - {name: drawer, shape: {box: [0.4, 0.15, 0.5]}, mass: 2, position: [2, 0.8, 0]}
  - {name: bob, shape: {sphere: 0.02}, mass: 1, position: [4.0872, 1.0038, 0]} # 5° out, on 1 m
  - {name: lamp, shape: {sphere: 0.1}, mass: 2, position: [6, 1.8, 0]}
  - {name: sign, shape: {box: [0.5, 0.3, 0.02]}, mass: 1, position: [8, 2, 0]}
  - {name: tray, shape: {box: [0.3, 0.02, 0.3]}, mass: 0.5, position: [10, 1, 0]}
joints:
  - {name: hinge, type: hinge, body: door, anchor: [0, 1.05, 0], axis: [0, 1, 0], limit: [0, 90], motor: {speed: 45, max_force: 200}}
  - {name: rail, type: slider, body: drawer, axis: [0, 0, 1], limit: [0, 0.4], spring: {hertz: 1}}
  - {name: pivot, type: ball, body: bob, anchor: [4, 2, 0]}
  - {name: rope, type: distance, body: lamp, to_anchor: [6, 2, 0], limit: [0, 1]}
  - {name: weld, type: fixed, body: sign, anchor: [7.75, 2, 0]}
  - {name: lift, type: drive, body: tray, max_force: 50, max_torque: 5}
script:
  - {t: 0, do: force, body: drawer, force: [0, 0, 60], seconds: 1.5}
  - {t: 1, do: set, joint: lift, target: {position: [10, 1.5, 0], rotation: {axis: [0, 1, 0], degrees: 30}}}
  - {t: 2, do: remove, joint: weld}
expect:
  - {joint: hinge, t: 1, value: 45, within: 1.5}
  - {joint: hinge, value: 90, within: 0.5}
  - {joint: rail, t: 1.4, value: 0.4}
  - {joint: rail, value: 0}
  - {body: bob, t: 1.0, position: [3.9128, 1.0038, 0], within: 0.003} # half a period later
  - {joint: rope, value: 1}
  - {body: sign, t: 2, position: [8, 2, 0]}
  - {body: sign, t: 2.4, velocity: [0, -3.924, 0], within: 0.02}
  - {body: tray, position: [10, 1.5, 0], within: 0.005}
  - {body: tray, rotation: {axis: [0, 1, 0], degrees: 30}}
