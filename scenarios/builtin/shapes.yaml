heft: 1
description: Every kind of shape, rolling down a mesh or resting beside it.
duration: 3
bodies:
  - {name: ramp, shape: {mesh: {file: ramp.obj, unit: cm, axes: z_up}}}
  # Each starts at rest on the slope of 1 in 2, at z = −0.2.
  - {name: ball, shape: {sphere: 0.1}, rolling_resistance: 0, position: [-1, 0.98944, -0.24472]}
  - name: roller
    shape: {cylinder: [0.1, 0.3]}
    rolling_resistance: 0
    position: [1, 0.98944, -0.24472]
    rotation: {axis: [0, 0, 1], degrees: 90}
  - {name: crate, shape: {box: [0.2, 0.2, 0.2]}, scale: 2, position: [-1, 0.5, 1]}
  - {name: pill, shape: {capsule: [0.05, 0.2]}, position: [0, 0.3, 1], rotation: {axis: [1, 0, 0], degrees: 90}}
  - name: pyramid
    shape: {hull: [[-0.1, 0, -0.1], [0.1, 0, -0.1], [0.1, 0, 0.1], [-0.1, 0, 0.1], [0, 0.15, 0]]}
    position: [1, 0.2, 1]
  - name: dumbbell
    mass: 5
    position: [0, 0.3, 2]
    shape:
      compound:
        - {shape: {box: [0.1, 0.1, 0.1]}, position: [-0.15, 0, 0]}
        - {shape: {box: [0.1, 0.1, 0.1]}, position: [0.15, 0, 0]}
        - {shape: {cylinder: [0.015, 0.2]}, rotation: {axis: [0, 0, 1], degrees: 90}}
expect:
  # Rolling gains 5/7 of g·sin θ for a ball, and 2/3 for a cylinder.
  - {body: ball, t: 1, speed: 3.134, within: 0.03}
  - {body: roller, t: 1, speed: 2.925, within: 0.03}
  - {body: crate, position: [-1, 0.2, 1], mass: 32, asleep: true}
  - {body: pill, position: [0, 0.05, 1]}
  - {body: pyramid, position: [1, 0, 1], mass: 1, asleep: true}
  - {body: dumbbell, position: [0, 0.05, 2], asleep: true}
