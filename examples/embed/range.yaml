heft: 1
description: A ball on a post, and an iron nut that only the glove can bring near.
bodies:
  - {name: post, motion: static, shape: {box: [0.2, 1, 0.2]}, position: [0, 0.5, -0.5]}
  - {name: ball, shape: {sphere: 0.05}, position: [0, 1.05, -0.5], grab: {}}
  - {name: nut, shape: {cylinder: [0.03, 0.02]}, position: [1, 0.01, -2], tags: [iron], grab: {far: never}}

# A room leaves out the rest, which is the glove's regression test.
players:
  - name: ada
    keys:
      - {t: 0, head: {position: [1, 1.6, 0]}, right: {position: [1, 1.21, -0.4]}}
      - {t: 0.5, right: {trigger: 1}}
      - {t: 0.75, right: {trigger: 0}} # too soon, so it falls
      - {t: 2, right: {trigger: 1}}
      - {t: 3, right: {grip: 1}}
      - {t: 3.5, right: {grip: 1}}
expect:
  - {event: glove.summoned, player: ada, hand: right, body: iron, t: 0.5, position: [1, 0.01, -2], within: 0.02}
  - {body: nut, t: 0.7, speed: 4}
  - {body: nut, t: 1.9, position: [1, 0.01, -1.2], within: 0.06}
  - {body: nut, t: 2.9, position: [1, 1.21, -0.4]}
  - {body: nut, t: 3.4, held_by: ada/right}
  - {event: glove.summoned, count: 2}
