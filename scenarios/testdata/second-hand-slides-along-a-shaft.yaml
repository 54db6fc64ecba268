heft: 1
bodies:
  - name: staff
    motion: kinematic
    shape: {box: [1.6, 0.03, 0.03]}
    position: [0, 1, 0]
    grab: {pivot: midpoint, points: [{position: [-0.7, 0, 0], to: [0.7, 0, 0]}]}
players:
  - name: a
    keys:
      - {t: 0, right: {position: [-0.3, 1.05, 0], grip: 1}, left: {position: [0, 1.05, 0]}}
      - {t: 0.5, left: {position: [0, 1.05, 0], grip: 1}}
      - {t: 1, left: {position: [0.6, 1.05, 0]}}
      - {t: 1.5, left: {position: [0.9, 1.05, 0]}}
expect:
  - {body: staff, t: 1, position: [0, 1.05, 0], within: 0.001} # the hand slid, and the staff stayed
  - {body: staff, t: 1.5, position: [0.1, 1.05, 0], within: 0.001} # 0.2 m past the end, shared by both
