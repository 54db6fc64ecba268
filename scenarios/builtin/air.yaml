heft: 1
description: Balls in flight with drag, spin and damping, beside one in a vacuum.
duration: 20
floor: false
bodies:
  - &ball {name: plain, shape: {sphere: 0.02}, mass: 0.0027, position: [0, 0, 0]}
  - {<<: *ball, name: dragged, position: [10, 0, 0], drag: 0.47}
  - {<<: *ball, name: damped, position: [20, 0, 0], linear_damping: 2, angular_damping: 1, spin: [0, 10, 0]}
  - {<<: *ball, name: curving, position: [-30, 0, 0], mass: 0.027, magnus: 1, velocity: [0, 0, -10], spin: [0, 100, 0]}
expect:
  - {body: plain, t: 1, position: [0, -4.905, 0], within: 0.0001}
  # Drag balances weight at √(2·m·g ÷ (ρ·C·π·r²)), and damping at g ÷ c.
  - {body: dragged, velocity: [0, -8.631, 0], within: 0.02}
  - {body: damped, velocity: [0, -4.905, 0], within: 0.03}
  - {body: damped, t: 1, spin: [0, 3.679, 0], within: 0.03}
  # The Magnus force turns the level velocity at ½·ρ·C·π·r³·ω ÷ m = 0.056 rad/s.
  - {body: curving, t: 1, velocity: [-0.560, -9.81, -9.984], within: 0.02}
