export type Vector = Float32Array;

export function plus(a: Vector, b: Vector): Vector {
  return a.map((value, i) => value + (b[i] as number));
}

export function minus(a: Vector, b: Vector): Vector {
  return a.map((value, i) => value - (b[i] as number));
}

export function apart(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let squares = 0;
  for (let i = 0; i < a.length; i++) squares += ((a[i] as number) - (b[i] as number)) ** 2;
  return Math.sqrt(squares);
}

/** 0 if either has no length. */
export function cosine(a: Vector, b: Vector): number {
  const product = a.reduce((sum, value, i) => sum + value * (b[i] as number), 0);
  return product / (Math.hypot(...a) * Math.hypot(...b) || 1);
}

/** The list must not be empty. */
export function meanOf(vectors: readonly Vector[]): Vector {
  return vectors.reduce(plus).map((value) => value / vectors.length);
}

export function joined(vectors: readonly Vector[]): Vector {
  const width = vectors[0]?.length ?? 0;
  const whole = new Float32Array(vectors.length * width);
  for (const [row, vector] of vectors.entries()) whole.set(vector, row * width);
  return whole;
}

export function rowsOf(whole: Vector, width: number): Vector[] {
  return Array.from({ length: whole.length / width }, (_, row) => whole.subarray(row * width, (row + 1) * width));
}

/** The bytes are copied, since floats must start at a multiple of four. */
export function floatsIn(bytes: Uint8Array): Vector {
  return new Float32Array(new Uint8Array(bytes).buffer);
}
