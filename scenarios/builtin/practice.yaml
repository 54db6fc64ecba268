heft: 1
description: A floor, and a ball in every hand that closes. The scene of `heft replay`.
supply:
  name: ball
  shape: {sphere: 0.04}
  mass: 0.145
  keep: 32
  # The balls pass through each other, so that no throw is spoilt by another.
  layer: balls
  ignores: [balls]
