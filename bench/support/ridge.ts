export interface Equation {
  readonly columns: Int32Array;
  readonly values: Float64Array;
  readonly target: number;
}

const MOST_STEPS = 600;

/** Minimises the squared residuals plus each `penalty × weight²`, by preconditioned conjugate gradients. */
export function solveRidge(equations: readonly Equation[], penalties: Float64Array): Float64Array {
  const diagonal = penalties.slice();
  let residual = new Float64Array(penalties.length);
  for (const equation of equations) {
    addScaled(residual, equation, equation.target);
    addScaled(diagonal, { ...equation, values: equation.values.map((value) => value ** 2) }, 1);
  }
  let weights = new Float64Array(penalties.length);
  let direction = new Float64Array(penalties.length);
  let lastSize = Infinity;
  for (let step = 0; step < MOST_STEPS; step++) {
    const scaled = residual.map((value, i) => value / (diagonal[i] ?? 1));
    const size = dot(residual, scaled);
    if (size < 1e-10) break;
    direction = plus(scaled, size / lastSize, direction);
    const effect = direction.map((value, i) => value * (penalties[i] ?? 0));
    for (const equation of equations) addScaled(effect, equation, evaluate(equation, direction));
    const stride = size / dot(direction, effect);
    weights = plus(weights, stride, direction);
    residual = plus(residual, -stride, effect);
    lastSize = size;
  }
  return weights;
}

function evaluate({ columns, values }: Equation, weights: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < columns.length; i++) sum += (values[i] ?? 0) * (weights[columns[i] ?? 0] ?? 0);
  return sum;
}

function addScaled(vector: Float64Array, { columns, values }: Equation, factor: number): void {
  for (let i = 0; i < columns.length; i++) {
    const column = columns[i] ?? 0;
    vector[column] = (vector[column] ?? 0) + factor * (values[i] ?? 0);
  }
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, value, i) => sum + value * (b[i] ?? 0), 0);
}

function plus(a: Float64Array, factor: number, b: Float64Array): Float64Array<ArrayBuffer> {
  return a.map((value, i) => value + factor * (b[i] ?? 0));
}
