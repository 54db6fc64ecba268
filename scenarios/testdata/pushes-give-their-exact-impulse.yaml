heft: 1
gravity: [0, 0, 0]
floor: false
duration: 1
bodies:
  - &ball {name: pushed, shape: {sphere: 0.5}, mass: 2} # its inertia is 0.2 kg·m²
  - {<<: *ball, name: twisted, position: [0, 5, 0]}
  - {<<: *ball, name: kicked, position: [0, 10, 0]}
  - {<<: *ball, name: gone, position: [0, 15, 0]}
script:
  - {t: 0.103, do: force, body: pushed, force: [10, 0, 0], seconds: 0.25} # it starts and ends inside steps
  - {t: 0.1, do: force, body: twisted, torque: [0, 1, 0], seconds: 0.002}
  - {t: 0.5, do: impulse, body: twisted, angular_impulse: [0, 0, 0.2]}
  - {t: 0.5, do: impulse, body: kicked, impulse: [4, 0, 0], at: [0, 0.5, 0]}
  - {t: 0, do: force, body: gone, force: [1, 0, 0], seconds: 1}
  - {t: 0.5, do: remove, body: gone}
expect:
  - {body: pushed, velocity: [1.25, 0, 0], within: 1e-5}
  - {body: twisted, spin: [0, 0.01, 1], within: 1e-5}
  - {body: kicked, position: [1, 10, 0], velocity: [2, 0, 0], spin: [0, 0, -10], within: 1e-4}
  - {body: gone, present: false}
