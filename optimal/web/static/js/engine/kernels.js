// @ts-check
// The engine's kernels, as engine/browser.py exports them: their memory, and how one is called.

export const NO_TREE = 2 ** 60;
export const STOPPED = -1;
export const ANY = -1;

const [MB, PAGE] = [2 ** 20, 2 ** 16];
// The module's constants come first. Its stack grows down from the session, which is followed by a call's words.
const [SESSION, CALL, HEAP] = [MB, MB + 1024, MB + 2048];
const MOST_SPARE = 160 * MB;

/** One instance of the module. Its memory starts as zeros, and is taken from the system only as it is written. */
export class Kernels {
  /** The first address that no array has. */
  free = HEAP;

  /**
   * @param {WebAssembly.Module} module
   * @param {number} cell The bytes in a cell of the pattern table.
   * @param {number} cells About how many it has.
   */
  constructor(module, cell, cells) {
    this.cell = cell;
    this.end = PAGE * Math.ceil((cell * cells + Math.min(MOST_SPARE, 48 * MB + 48 * cells)) / PAGE);
    const memory = new WebAssembly.Memory({ initial: this.end / PAGE, maximum: this.end / PAGE });
    const env = {
      __linear_memory: memory,
      __stack_pointer: new WebAssembly.Global({ value: "i32", mutable: true }, SESSION),
      __indirect_function_table: new WebAssembly.Table({ initial: 1, element: "anyfunc" }),
      pow: Math.pow,
      log2: Math.log2,
    };
    this.exports = /** @type {Record<string, Function>} */ (new WebAssembly.Instance(module, { env }).exports);
    this.buffer = memory.buffer;
    this.words = new BigInt64Array(this.buffer, CALL, 16);
  }

  /** @param {number[] | number} values An array's values, or its length. */
  ints(values) {
    const length = typeof values === "number" ? values : values.length;
    const array = new Int32Array(this.buffer, this.free, length);
    if (typeof values !== "number") array.set(values);
    this.free += 8 * Math.ceil(length / 2);
    return array;
  }

  /** @param {number[]} values */
  longs(values) {
    const array = new BigInt64Array(this.buffer, this.ints(2 * values.length).byteOffset, values.length);
    array.set(values.map(BigInt));
    return array;
  }

  /**
   * @param {string} name
   * @param {(number | ArrayBufferView)[]} values Its arguments after the session.
   */
  call(name, ...values) {
    [SESSION, ...values].forEach((value, place) => {
      this.words[2 + place] = BigInt(typeof value === "number" ? value : value.byteOffset);
    });
    if (this.exports[`${name}_${this.cell}`](CALL, CALL + 8, CALL + 16)) {
      throw new RangeError("This list is too long to search in a browser.");
    }
    return Number(this.words[0]);
  }
}
