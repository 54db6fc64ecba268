heft: 1
duration: 4
profiles:
  drawer: {slide: [0, 0, 1], range: [0, 0.4]}
bodies:
  - &box {name: stopped, shape: {box: [0.3, 0.1, 0.3]}, position: [0, 1, 0], handle: drawer}
  - {<<: *box, name: coasting, position: [1, 1, 0], handle: {profile: drawer, friction: 1}}
  - {<<: *box, name: sprung, position: [2, 1, 0], handle: {profile: drawer, spring: {hertz: 1}}}
  - {<<: *box, name: notched, position: [3, 1, 0], handle: {profile: drawer, detents: [0, 0.1, 0.2, 0.3]}}
  - {name: cargo, shape: {box: [0.1, 0.1, 0.1]}, position: [1, 1.1, 0]}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [0, 1, 0.15], grip: 1}, right: {position: [1, 1, 0.15], grip: 1}}
      - {t: 0.4, left: {position: [0, 1.2, 0.75]}, right: {position: [1, 1, 0.35], grip: 0}}
      - {t: 1, left: {position: [0, 1, 0.45], grip: 0}}
  - name: b
    keys:
      - {t: 0, left: {position: [2, 1, 0.15], grip: 1}, right: {position: [3, 1, 0.15], grip: 1}}
      - {t: 1, left: {position: [2, 1, 0.45], grip: 0}, right: {position: [3, 1, 0.38], grip: 0}}
expect:
  - {body: stopped, t: 0.4, value: 0.4, position: [0, 1, 0.4], within: 1e-6}
  - {event: haptic, body: stopped, reason: impact, count: 1}
  - {body: stopped, value: 0.3, asleep: true, within: 1e-9}
  - {body: coasting, value: 0.325, within: 1e-4} # 0.2 + v² ÷ 2f
  - {body: cargo, position: [1, 1.1, 0.3], within: 0.03} # it rides the drawer, and slips as that starts
  - {body: sprung, t: 1.5, value: 0.0537, within: 0.001} # 0.3·(1 + π)·e^−π
  - {body: sprung, value: 0, asleep: true, within: 0}
  - {event: haptic, body: notched, reason: detent, count: 2}
  - {event: handle_changed, body: notched, value: 0.2, after: 1, within: 1e-4}
  - {body: notched, value: 0.2, within: 0}
  - {event: object_picked_up, count: 0}
