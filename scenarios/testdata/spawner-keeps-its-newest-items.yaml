heft: 1
bodies:
  - name: bin
    motion: static
    shape: {box: [0.5, 1, 0.5]}
    position: [0, 0.5, -1.5]
    spawner: {cooldown: 1, keep: 2, item: {name: brick, shape: {box: [0.2, 0.1, 0.1]}, carry: {weight: 15}}}
players:
  - name: a
    position: [0, 0, 0]
    detector: {kind: volume, radius: 1.5, interval: 0.1}
    script:
      - {t: 0, do: press}
      - {t: 0.5, do: press}
      - {t: 1, do: press}
      - {t: 2, do: press}
      - {t: 2.5, do: throw, target: brick-2, aim: [0, 0, 1]}
      - {t: 4, do: press}
expect:
  - {event: interaction_refused, reason: cooldown, t: 0.5}
  - {event: interaction_refused, reason: hands_full, t: 2}
  - {body: brick-2, present: false}
  - {player: a, carrying: [brick-1, brick-3], speed_factor: 0.5}
