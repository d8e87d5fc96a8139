import { is, type Rule } from '@holdfast/core';

export const isUnlimited: Rule = is.rule('Infinity', (value) => value === Infinity);
