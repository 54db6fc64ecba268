// The copies of one mesh that a frame draws, in one call.

/** @import {Pose} from "./messages.js" */
/** @typedef {{vertices: WebGLBuffer, indices: WebGLBuffer, count: number, marking: number}} Geometry */

const vertexLayout = [3, 3, 1]; // position, normal, cap
const copyLayout = [4, 4, 4, 4]; // position and stretch, rotation, size and finish, colour
const copyFloats = 16;

export class Batch {
  count = 0;
  #copies = new Float32Array(16 * copyFloats);
  #gl;
  #buffer;
  #attributes;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Geometry} geometry
   */
  constructor(gl, geometry) {
    this.#gl = gl;
    this.geometry = geometry;
    this.#buffer = gl.createBuffer();
    this.#attributes = gl.createVertexArray();
    gl.bindVertexArray(this.#attributes);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, geometry.indices);
    this.#describe(geometry.vertices, 0, vertexLayout, 0);
    this.#describe(this.#buffer, vertexLayout.length, copyLayout, 1);
    gl.bindVertexArray(null);
  }

  /**
   * @param {WebGLBuffer} buffer
   * @param {number} first the location of its first attribute
   * @param {number[]} sizes of its attributes, in floats
   * @param {number} divisor 1 if they change with each copy, and not with each vertex
   */
  #describe(buffer, first, sizes, divisor) {
    const gl = this.#gl;
    const stride = 4 * sizes.reduce((sum, size) => sum + size);
    let offset = 0;
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    sizes.forEach((size, i) => {
      gl.enableVertexAttribArray(first + i);
      gl.vertexAttribPointer(first + i, size, gl.FLOAT, false, stride, offset);
      gl.vertexAttribDivisor(first + i, divisor);
      offset += 4 * size;
    });
  }

  /**
   * @param {Pose} pose
   * @param {number[]} size
   * @param {number} stretch
   * @param {number} scale of both
   * @param {number[]} colour
   * @param {number} finish
   */
  add(pose, size, stretch, scale, colour, finish) {
    const at = copyFloats * this.count++;
    if (at === this.#copies.length) {
      const full = this.#copies;
      this.#copies = new Float32Array(2 * at);
      this.#copies.set(full);
    }
    const copies = this.#copies;
    for (let i = 0; i < 4; i++) {
      copies[at + i] = i < 3 ? pose[i] : stretch * scale;
      copies[at + 4 + i] = pose[3 + i];
      copies[at + 8 + i] = i < 3 ? size[i] * scale : finish;
      copies[at + 12 + i] = colour[i];
    }
  }

  upload() {
    const gl = this.#gl;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer);
    gl.bufferData(gl.ARRAY_BUFFER, this.#copies, gl.DYNAMIC_DRAW, 0, copyFloats * this.count);
  }

  draw() {
    const gl = this.#gl;
    gl.bindVertexArray(this.#attributes);
    gl.drawElementsInstanced(gl.TRIANGLES, this.geometry.count, gl.UNSIGNED_INT, 0, this.count);
  }

  delete() {
    this.#gl.deleteVertexArray(this.#attributes);
    this.#gl.deleteBuffer(this.#buffer);
  }
}
