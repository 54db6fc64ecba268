heft: 1
bodies:
  - {name: cube, motion: kinematic, shape: {box: [0.3, 0.3, 0.3]}, mass: 1, position: [0, 1, 0], grab: {scale: true}}
players:
  - name: a
    keys:
      - {t: 0, left: {position: [-0.05, 1.1, 0], grip: 1}, right: {position: [0.15, 1.1, 0], grip: 1}}
      - {t: 0.2, right: {position: [0.15, 1.1, 0]}}
      - {t: 1, right: {position: [0.35, 1.1, 0]}}
      - {t: 2, right: {position: [1.15, 1.1, 0]}}
      - {t: 3, right: {position: [-0.01, 1.1, 0]}}
expect:
  - {body: cube, t: 0.2, scale: 1, position: [0, 1, 0], within: 1e-6}
  - {body: cube, t: 1, scale: 2, mass: 8, position: [0.05, 0.9, 0], within: 1e-6}
  - {body: cube, t: 2, scale: 4, mass: 64}
  - {body: cube, t: 3, scale: 0.25}
