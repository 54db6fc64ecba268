heft: 1
description: The same throw by a local player, and by one who is 100 ms away and loses 10% of packets.
bodies:
  - &ball {name: near-ball, motion: kinematic, shape: {sphere: 0.04}, mass: 0.145, rolling_resistance: 0.2, position: [-0.8, 1.2, 0.2], grab: {}}
  - {<<: *ball, name: far-ball, position: [1.2, 1.2, 0.2]}
players:
  - name: near
    keys:
      - {t: 0, origin: {position: [-1, 0, 0]}, head: {position: [0, 1.6, 0]}, right: {position: [0.2, 1.2, 0.2], grip: 0}}
      - &take {t: 0.5, right: {grip: 1}}
      - &wind {t: 1, right: {position: [0.2, 1.2, 0.2]}}
      - &throw {t: 1.2, right: {position: [0.2, 1.8, -0.6], grip: 0}}
      - &rest {t: 2, right: {position: [0.2, 1.1, -0.3]}}
  - name: far
    net: {latency: 0.1, jitter: 0.02, loss: 0.1}
    keys:
      - {t: 0, origin: {position: [1, 0, 0]}, head: {position: [0, 1.6, 0]}, right: {position: [0.2, 1.2, 0.2], grip: 0}}
      - *take
      - *wind
      - *throw
      - *rest
expect:
  - {event: object_thrown, player: near, t: 1.2, velocity: [0, 3, -4]}
  - {event: object_thrown, player: far, after: 1.3, velocity: [0, 3, -4], within: 0.05} # later, but within 1%
  - {body: far-ball, seen_by: far, t: 0.55, held_by: [far/right]} # the thrower sees it at once
  - {body: far-ball, t: 0.55, held_by: []}
  - {body: far-ball, seen_by: far, asleep: true}
