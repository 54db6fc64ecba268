heft: 1
description: "A hand is inferred for 0.6 s behind the head, and snaps 20 cm as it comes back in the frame that opens it. It throws at its true 6 m/s."
duration: 1.2
bodies:
  - {name: ball, motion: kinematic, shape: {sphere: 0.04}, mass: 0.145, position: [0.2, 1.4, -0.2], grab: {}}
players:
  - name: a
    keys:
      - {t: 0, head: {position: [0, 1.6, 0]}, right: {position: [0.2, 1.4, -0.2], grip: 1}}
      - {t: 0.2, right: {position: [0.2, 1.7, 0.1], inferred: true}}
      - {t: 0.7, right: {position: [0.2, 1.7, 0.4]}}
      - {t: 0.79, right: {position: [0.2, 1.7, -0.14]}}
      - {t: 0.8, right: {position: [0.2, 1.7, -0.4], inferred: false, grip: 0}}
      - {t: 1.2, right: {position: [0.2, 1.7, -0.4]}}
expect:
  - {body: ball, t: 0.75, held_by: a/right}
  - {event: object_thrown, count: 1, speed: [5.99, 6.01]}
