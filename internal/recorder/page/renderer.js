// Draws a frame for each eye, with WebGL2.

import { Batch } from "./batch.js";
import * as shaders from "./shaders.js";

/** @import {Mesh, Pose} from "./messages.js" */
/** @typedef {{program: WebGLProgram, uniforms: Record<string, WebGLUniformLocation | null>}} Program */

const uniformNames = ["projection", "view", "eye", "isShadow", "marking", "mark"];

export class Renderer {
  hasFloor = true;
  /** The x and z of the last landing. @type {number[] | undefined} */
  mark;
  /** By a mesh's number. @type {{source: Mesh, solid: Batch, glass: Batch}[]} */
  #meshes = [];
  /** @type {OffscreenCanvas | undefined} */
  #boardPicture;
  #gl;
  #programs;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
    this.#programs = this.#prepare();
    // A context is lost when VR moves it to another graphics card, and sometimes when a headset sleeps.
    gl.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    gl.canvas.addEventListener("webglcontextrestored", () => {
      this.#programs = this.#prepare();
      for (const { source } of this.#meshes.splice(0)) this.addMesh(source);
      if (this.#boardPicture) this.setBoard(this.#boardPicture);
    });
  }

  #prepare() {
    const gl = this.#gl;
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.enable(gl.DEPTH_TEST);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE);
    gl.polygonOffset(1, 2);
    return { shapes: compile(gl, shaders.shapes), floor: compile(gl, shaders.floor), board: compile(gl, shaders.board) };
  }

  /** @param {Mesh} source */
  addMesh(source) {
    const gl = this.#gl;
    const upload = (/** @type {number} */ target, /** @type {Uint8Array} */ bytes) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, bytes, gl.STATIC_DRAW);
      return buffer;
    };
    const indices = decode(source.indices);
    gl.bindVertexArray(null);
    const geometry = {
      vertices: upload(gl.ARRAY_BUFFER, decode(source.vertices)),
      indices: upload(gl.ELEMENT_ARRAY_BUFFER, indices),
      count: indices.length / Uint32Array.BYTES_PER_ELEMENT,
      marking: source.marking,
    };
    this.#meshes[source.id] = { source, solid: new Batch(gl, geometry), glass: new Batch(gl, geometry) };
  }

  dropMeshes() {
    for (const { solid, glass } of this.#meshes.splice(0)) {
      solid.delete();
      glass.delete();
      this.#gl.deleteBuffer(solid.geometry.vertices);
      this.#gl.deleteBuffer(solid.geometry.indices);
    }
  }

  /** @param {OffscreenCanvas} picture */
  setBoard(picture) {
    const gl = this.#gl;
    this.#boardPicture = picture;
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, picture);
    gl.generateMipmap(gl.TEXTURE_2D);
  }

  /**
   * Adds a copy of a mesh to the next frame, if that mesh has arrived.
   * @param {number} mesh
   * @param {Pose} pose
   * @param {number[]} size
   * @param {number} stretch
   * @param {number} scale
   * @param {number[]} colour
   * @param {number} finish
   */
  add(mesh, pose, size, stretch, scale, colour, finish) {
    this.#meshes[mesh]?.[colour[3] < 1 ? "glass" : "solid"].add(pose, size, stretch, scale, colour, finish);
  }

  /**
   * @param {XRWebGLLayer} layer
   * @param {XRViewerPose} viewer
   */
  draw(layer, viewer) {
    const gl = this.#gl;
    const solid = this.#meshes.map((mesh) => mesh.solid).filter((batch) => batch.count);
    const glass = this.#meshes.map((mesh) => mesh.glass).filter((batch) => batch.count);
    const all = [...solid, ...glass];
    for (const batch of all) batch.upload();

    gl.bindFramebuffer(gl.FRAMEBUFFER, layer.framebuffer);
    gl.clearColor(shaders.haze[0], shaders.haze[1], shaders.haze[2], 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const view of viewer.views) {
      const viewport = layer.getViewport(view);
      if (!viewport) continue;
      gl.viewport(viewport.x, viewport.y, viewport.width, viewport.height);
      this.#drawSurroundings(view);
      this.#drawShapes(view, solid, glass);
    }
    for (const batch of all) batch.count = 0;
  }

  /** @param {XRView} view */
  #drawSurroundings(view) {
    const gl = this.#gl;
    gl.bindVertexArray(null);
    this.#use(this.#programs.board, view);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
    if (this.hasFloor) {
      const [x, z] = this.mark ?? [0, 0];
      gl.uniform3f(this.#use(this.#programs.floor, view).mark, x, z, this.mark ? 1 : 0);
      gl.enable(gl.POLYGON_OFFSET_FILL); // behind the shadows
      gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
      gl.disable(gl.POLYGON_OFFSET_FILL);
    }
  }

  /**
   * @param {XRView} view
   * @param {Batch[]} solid
   * @param {Batch[]} glass
   */
  #drawShapes(view, solid, glass) {
    const gl = this.#gl;
    const uniforms = this.#use(this.#programs.shapes, view);
    const drawAll = (/** @type {Batch[]} */ batches) => {
      for (const batch of batches) {
        gl.uniform1i(uniforms.marking, batch.geometry.marking);
        batch.draw();
      }
    };
    drawAll(solid);
    gl.depthMask(false);
    if (this.hasFloor) {
      gl.uniform1i(uniforms.isShadow, 1);
      drawAll(solid);
      gl.uniform1i(uniforms.isShadow, 0);
    }
    gl.enable(gl.BLEND);
    drawAll(glass);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
  }

  /**
   * @param {Program} program
   * @param {XRView} view
   */
  #use({ program, uniforms }, { projectionMatrix, transform }) {
    const gl = this.#gl;
    gl.useProgram(program);
    gl.uniformMatrix4fv(uniforms.projection, false, projectionMatrix);
    gl.uniformMatrix4fv(uniforms.view, false, transform.inverse.matrix);
    gl.uniform3f(uniforms.eye, transform.position.x, transform.position.y, transform.position.z);
    return uniforms;
  }
}

/**
 * @param {WebGL2RenderingContext} gl
 * @param {{vertex: string, fragment: string}} sources
 * @returns {Program}
 */
function compile(gl, sources) {
  const program = gl.createProgram();
  const stages = [sources.vertex, sources.fragment].map((source, i) => {
    const shader = /** @type {WebGLShader} */ (gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    throw new Error([gl.getProgramInfoLog(program), ...stages.map((shader) => gl.getShaderInfoLog(shader))].join(" "));
  }
  return { program, uniforms: Object.fromEntries(uniformNames.map((name) => [name, gl.getUniformLocation(program, name)])) };
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
