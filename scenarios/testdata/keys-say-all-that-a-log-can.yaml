heft: 1
bodies:
  - {name: far, motion: kinematic, shape: {sphere: 0.1}, position: [-2, 1, 0], grab: true}
players:
  - name: a
    grip_closes: 0.5
    grip_opens: 0.2
    keys:
      - t: 0
        left: {position: [0, 1, 0], grip: 0.5, aim: {position: [0, 1, 0], rotation: {axis: [0, 1, 0], degrees: 90}}}
      - {t: 1, left: {rotation: {axis: [0, 1, 0], degrees: 90}}, origin: {position: [0, 0, 0]}}
      - {t: 2, origin: {position: [4, 0, 0], travel: true}}
      - {t: 3, origin: {position: [14, 0, 0]}, left: {tracked: false}}
      - {t: 3.2, left: {tracked: true}}
      - {t: 4, event: recenter}
expect:
  - {body: far, t: 0.5, position: [-1.4142, 1, 1.4142], held_by: [a/left]}
  - {body: far, t: 1.5, position: [2, 1, 2], velocity: [4, 0, 0]}
  - {body: far, t: 2.9, position: [4, 1, 2]}
  - {body: far, t: 3.1, position: [14, 1, 2]}
  - {event: grip_ended, reason: recentered, t: 4}
  - {body: far, position: [14, 0.1, 2], held_by: []}
