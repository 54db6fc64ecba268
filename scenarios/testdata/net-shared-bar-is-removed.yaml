heft: 1
duration: 4
bodies:
  - {name: bar, motion: kinematic, shape: {box: [2, 0.05, 0.05]}, position: [0, 1, 0], grab: {shared: true}}
  - name: dispenser # its item takes the bar's slot
    motion: static
    shape: {sphere: 0.1}
    position: [0, 1, -3]
    spawner: {item: {name: rod, shape: {box: [0.5, 0.05, 0.05]}, grab: {}}}
players:
  - name: a
    net: &poor {latency: 0.1, jitter: 0.02, loss: 0.1}
    keys: [{t: 0, left: {position: [-0.9, 1, 0], grip: 0}}, {t: 0.5, left: {grip: 1}}, {t: 3, left: {grip: 0}}, {t: 4}]
  - name: b
    net: *poor
    keys: [{t: 0, right: {position: [0.9, 1, 0], grip: 0}}, {t: 0.7, right: {grip: 1}}, {t: 3, right: {grip: 0}}, {t: 4}]
  - {name: c, position: [0, 0, -2], script: [{t: 2.02, do: interact, target: dispenser}]}
script:
  - {t: 2, do: remove, body: bar}
expect:
  - {body: bar, t: 1.9, seen_by: b, held_by: [a/left, b/right]}
  - {event: grip_ended, player: a, reason: target_invalid, count: 1}
  - {event: grip_ended, player: b, reason: target_invalid, count: 1}
  - {event: grip_ended, count: 2}
  - {body: bar, t: 2.8, seen_by: a, present: false}
  - {body: rod-1, t: 2.8, seen_by: a, held_by: [c/right]}
  - {body: rod-1, t: 2.8, seen_by: b, held_by: [c/right]}
