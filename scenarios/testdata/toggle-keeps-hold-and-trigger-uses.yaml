heft: 1
bodies:
  - {name: torch, motion: kinematic, shape: {sphere: 0.05}, position: [0, 1, 0], grab: {toggle: true}}
  - {name: switch, motion: static, shape: {sphere: 0.05}, position: [1, 1, -1], usable: true}
players:
  - name: a
    keys:
      - {t: 0, right: {position: [0, 1, 0]}, left: {position: [1, 1, 0]}}
      - {t: 0.2, right: {grip: 1}}
      - {t: 0.3, right: {grip: 0}}
      - {t: 0.5, right: {trigger: 1}, left: {trigger: 1}}
      - {t: 0.6, right: {trigger: 0.7}}
      - {t: 0.7, right: {trigger: 1}}
      - {t: 1, right: {position: [0, 1, 0], grip: 1}}
      - {t: 1.2, right: {position: [0, 1, -0.6], grip: 0}}
expect:
  - {event: focus_started, hand: right, body: torch, before: 0.1, count: 1}
  - {event: focus_ended, body: torch, t: 0.2, count: 1}
  - {event: focus_started, hand: left, body: switch, count: 1}
  - {event: haptic, reason: grab, hand: right, t: 0.2, count: 1}
  - {event: used, body: torch, player: a, count: 1}
  - {event: used, body: switch, hand: left, count: 1}
  - {event: grip_ended, count: 1}
  - {event: object_thrown, t: 1.2, velocity: [0, 0, -3]}
