// Gives a row its fields in one call from the WebAssembly. A call for each key would take twice as long as all else.

/** @typedef {import("./index.js").Field} Field */

/**
 * @param {{ fields?: Field[] }} row
 * @param {Field[]} models fields that differ from the row's in their values and meanings alone
 * @param {Uint32Array} kinds for each field, the index of its model
 * @param {BigUint64Array} values
 * @param {string} meanings a line for each
 * @returns {void}
 */
export function addFields(row, models, kinds, values, meanings) {
  /** @type {Field[]} */
  const fields = new Array(kinds.length);
  for (let index = 0, start = 0; index < kinds.length; index++) {
    const { name, bits, role, doc } = /** @type {Field} */ (models[kinds[index] ?? 0]);
    const end = meanings.indexOf("\n", start);
    const [value, meaning] = [values[index] ?? 0n, meanings.slice(start, end)];
    fields[index] = { name, bits: bits.map(copy), value, role, meaning, doc };
    start = end + 1;
  }
  row.fields = fields;
}

/** @type {(range: Field["bits"][number]) => Field["bits"][number]} */
const copy = (range) => [range[0], range[1]];
