heft: 1
bodies:
  - {name: ball, shape: {box: [0.1, 0.1, 0.1]}, position: [0, 0.05, 0], grab: {}}
  - {name: cup, shape: {box: [0.1, 0.1, 0.1]}, position: [5, 0.05, -1], carry: {}}
players:
  - name: a # is swinging the ball as the link dies
    net: {latency: 0.1}
    keys:
      - {t: 0, right: {position: [0, 0.05, 0], grip: 0}}
      - {t: 0.5, right: {position: [0, 0.05, 0], grip: 1}}
      - {t: 1, right: {position: [0, 1, 0]}}
      - {t: 2, right: {position: [2, 1, 0]}}
    script: [{t: 1.5, do: net, loss: 1}]
  - name: b
    position: [5, 0, 0]
    net: {latency: 0.1}
    script: [{t: 0.5, do: pick_up, target: cup}, {t: 1.5, do: net, loss: 1}]
  - name: c
    net: {latency: 0.05, loss: 0.1}
    keys: [{t: 0, left: {position: [1, 0.1, 0], grip: 0}}, {t: 4, left: {grip: 1}}, {t: 5, left: {grip: 0}}]
  - {name: d, position: [5, 0, -1], net: {latency: 0.05}, script: [{t: 4, do: pick_up, target: cup}]}
duration: 13
expect:
  - {event: object_thrown, count: 0}
  - {event: object_dropped, player: a, body: ball, forced: true, velocity: [0, 0, 0], after: 2.2, before: 2.5}
  - {event: object_dropped, player: a, position: [1, 1, 0], within: 0.08}
  - {event: object_dropped, player: b, body: cup, forced: true, after: 2.2, before: 2.5}
  - {body: ball, t: 4.6, seen_by: c, held_by: [c/left]}
  - {body: cup, seen_by: c, held_by: [d/right]}
  - {player: a, present: false} # after 10 s of silence
