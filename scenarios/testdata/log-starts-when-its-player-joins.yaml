heft: 1
supply: {name: dart, shape: {sphere: 0.02}, layer: darts, ignores: darts}
players:
  - {name: a, log: toss.jsonl}
  - {name: b, log: toss.jsonl, join: 1.003, axes: unity, floor: -1, grip: trigger}
  - {name: c, log: toss.jsonl, join: 2, grip: always}
  - {name: d, log: toss.jsonl, join: 3, script: [{t: 3.1, do: leave}]}
expect:
  - {event: object_thrown, player: a, body: dart-1, t: 0.2, position: [0.2, 1.4, -0.6], velocity: [0, 2, -3], within: 1e-6}
  - {event: object_thrown, player: b, t: 1.163, position: [0.2, 2.32, 0.48], velocity: [0, 2, 3], within: 1e-6}
  - {event: grip_ended, player: c, reason: tracking_lost, t: 2.47, within: 1e-6} # 0.25 s after the log's end
  - {event: grip_ended, player: d, reason: cancelled, t: 3.1, within: 1e-6}
  - {event: object_dropped, body: dart, forced: true, speed: 0, count: 2}
