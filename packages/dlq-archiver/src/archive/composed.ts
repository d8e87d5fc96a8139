// Unicode sorts a run of combining marks in quadratic time, so a long run is broken up first (UAX #15).
const LONG_RUN_OF_MARKS = /\p{M}{30}(?=\p{M})/gu;
const GRAPHEME_JOINER = '\u034F';

/** One spelling for text that reads the same, such as `ë` as one character or as two. */
export const composed = (text: string): string =>
  text.replace(LONG_RUN_OF_MARKS, `$&${GRAPHEME_JOINER}`).normalize();
