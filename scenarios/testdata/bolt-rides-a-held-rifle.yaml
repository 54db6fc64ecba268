heft: 1
bodies:
  - {name: bolt, shape: {sphere: 0.02}, position: [0, 1.2, -0.3], handle: {slide: [0, 0, 1], range: [0, 0.1], parent: rifle}}
  - {name: rifle, shape: {box: [0.05, 0.05, 0.8]}, position: [0, 1, -0.3], grab: {}}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [0, 1.2, -0.3], grip: 1}, right: {position: [0, 1, 0], grip: 1}}
      - {t: 1, left: {position: [1, 1.2, -1.24], grip: 0}, right: {position: [1, 1, -1], grip: 0}}
script:
  - {t: 3, do: remove, body: rifle}
expect:
  - {body: bolt, t: 1, value: 0.06, position: [1, 1.2, -1.24], within: 1e-4}
  - {body: bolt, t: 2.9, value: 0.06, within: 1e-6}
  - {event: handle_changed, after: 1.02, count: 0}
  - {body: bolt, speed: 0, asleep: true} # it has fallen
