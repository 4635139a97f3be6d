// Find which variables are indices of which arrays, so that the player can draw them as arrows.

const NAME = "[A-Za-z_]\\w*";
const INDEX = RegExp(`^(${NAME})([-+]\\d+)?$`);

/**
 * @param {string[]} code the program's lines
 * @returns {Map<string, Set<string>[]>} for each array, the expressions, such as i or i+1, that index its rows and its columns
 */
export function indicesOf(code) {
  const lines = code.map((line) => line.normalize("NFKC").replace(/\/\*.*|\/\/.*|【[^:】]*:|】/g, "").replaceAll("][", ",").replace(/\s/g, ""));
  /** @type {Map<string, Set<string>[]>} */
  const indices = new Map();
  for (const { 1: array, 2: inside } of lines.flatMap((line) => [...line.matchAll(RegExp(`(${NAME})\\[([^[\\]]*)\\]`, "g"))])) {
    const sets = indices.get(array) ?? [new Set(), new Set()];
    inside.split(",").slice(0, 2).forEach((index, axis) => sets[axis].add(index.replace("−", "-").match(INDEX)?.[0] ?? ""));
    indices.set(array, sets);
  }
  // The ends of a range point into the array too, as in `low ← middle ＋ 1` or `middle ← (low ＋ high) ÷ 2`.
  for (const line of lines) {
    const [, bound, index] = line.match(RegExp(`^(${NAME})←(${NAME})(?:[-+−]1)?$`)) ?? [];
    const [, middle, ...ends] = line.match(RegExp(`^(${NAME})←\\((${NAME})\\+(${NAME})\\)÷2`)) ?? [];
    for (const [rows] of indices.values()) {
      if (rows.has(index)) rows.add(bound);
      if (rows.has(middle)) ends.forEach((end) => rows.add(end));
    }
  }
  return indices;
}

/** Make a function that names the variables which now point at an element. @param {Set<string>[] | undefined} indices @param {Map<string, string>} values */
export function pointersAt(indices, values) {
  return (/** @type {number} */ axis, /** @type {number} */ index) => [...(indices?.[axis] ?? [])].filter((written) => {
    const [, name = "", offset = 0] = written.match(INDEX) ?? [];
    return values.get(name) === String(index - Number(offset));
  }).join(",");
}
