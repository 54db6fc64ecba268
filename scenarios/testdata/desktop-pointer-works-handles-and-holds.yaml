heft: 1
bodies:
  - {name: lever, shape: {box: [0.04, 0.6, 0.04]}, position: [0, 1.4, -1.02], handle: {turn: [0, 0, 1], pivot: [0, -0.3, 0], range: [-30, 30]}}
  - {name: ball, motion: kinematic, shape: {sphere: 0.1}, mass: 2, position: [0, 1.6, 2], grab: {}}
players:
  - name: a
    position: [0, 0, 0]
    script:
      - {t: 0, do: press}
      - {t: 0.2, do: look, at: [-0.173648, 1.6, -0.984808]}
      - {t: 0.5, do: release}
      - {t: 1, do: look, at: [0, 1.6, 2]}
      - {t: 1, do: press}
      - {t: 1.2, do: look, at: [2, 1.6, 0]}
      - {t: 1.5, do: move, position: [5, 0, 0]}
      - {t: 2, do: throw, aim: [0, 1, 0], charge: 1}
      - {t: 2.1, do: release}
expect:
  - {body: lever, value: 19.15} # atan(sin 10° ÷ 0.5)
  - {body: ball, t: 1.4, position: [2, 1.6, 0], held_by: [a/right]}
  - {body: ball, t: 1.8, position: [7, 1.6, 0]}
  - {event: object_thrown, body: ball, t: 2, velocity: [0, 8.485, 0], charge: 1} # 12 ÷ √2
  - {event: interaction_refused, count: 0}
