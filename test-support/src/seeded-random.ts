/** A repeatable stand-in for `Math.random`: the Lehmer generator with multiplier 48,271. */
export function seededRandom(seed: number): () => number {
  const modulus = 2 ** 31 - 1;
  let state = seed;
  return () => {
    state = (state * 48_271) % modulus;
    return state / modulus;
  };
}
