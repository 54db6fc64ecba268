heft: 1
bodies:
  - {name: shelf, shape: {mesh: {file: step.obj, unit: mm, axes: unity}}}
  - {name: twice, shape: {mesh: {file: step.obj, unit: mm, axes: unity}}, scale: 2, position: [5, 0, 0]}
  - {name: on, shape: {box: [0.2, 0.2, 0.2]}, position: [0, 1, -1.5]}
  - {name: off, shape: {box: [0.2, 0.2, 0.2]}, position: [0, 1, 1.5]}
  - {name: higher, shape: {box: [0.2, 0.2, 0.2]}, position: [5, 1.5, -3]}
expect:
  - {body: on, position: [0, 0.6, -1.5]}
  - {body: off, position: [0, 0.1, 1.5]}
  - {body: higher, position: [5, 1.1, -3]}
