heft: 1
description: A spawner's item has its health. The second copy is consumed, so a third fits within keep, and the first stays.
duration: 4
bodies:
  - name: crate
    motion: static
    shape: {box: [0.4, 0.4, 0.4]}
    position: [0, 1.2, -1]
    actions: [{verb: insert, inserts: cell}]
    spawner: {keep: 2, item: {name: cell, tags: cell, shape: {box: [0.1, 0.1, 0.1]}, health: 5}}
players:
  - name: a
    position: [0, 0, 0]
    script:
      - {t: 0.1, do: interact, target: crate, verb: take}
      - {t: 0.5, do: drop}
      - {t: 1.5, do: interact, target: crate, verb: take}
      - {t: 2, do: interact, target: crate, verb: insert}
      - {t: 3, do: interact, target: crate, verb: take}
expect:
  - {body: cell-1, health: 5}
  - {body: cell-2, present: false}
  - {body: cell-3, health: 5}
