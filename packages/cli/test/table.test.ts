import { fc } from '@holdfast/test-support';
import widthOf from 'string-width';

import { table } from '../src/shared';

const terminal = (columns) => ({ stream: { isTTY: true, columns, hasColors: () => false } });

test('on a terminal, any rows fit one line each', () => {
  const text = fc.string({ unit: fc.constantFrom('a', ' ', '顧', 'e\u0301', '\n'), maxLength: 90 });
  const rows = fc.array(fc.tuple(text, fc.nat(), text, text), { maxLength: 8 });
  fc.assert(
    fc.property(rows, fc.integer({ min: 60, max: 130 }), (cells, columns) => {
      const lines = table(['A', 'B', 'C', 'D'], cells, terminal(columns)).split('\n');
      expect(lines).toHaveLength(cells.length + 1);
      for (const line of lines) expect(widthOf(line)).toBeLessThanOrEqual(columns);
    }),
    { seed: 41, numRuns: 100 },
  );
});

test('a column can be kept whole, left out or wrapped, and a pipe gets everything', () => {
  const head = [
    { title: 'ID', minWidth: Infinity },
    { title: 'PLACE', optional: true },
    { title: 'TEXT', wrap: true },
  ];
  const rows = [['an-id-of-twenty-long', 'somewhere', 'words that do not fit on one line here']];

  expect(table(head, rows, terminal(48)).split('\n')).toEqual([
    'ID                    TEXT',
    'an-id-of-twenty-long  words that do not fit on',
    '                      one line here',
  ]);
  expect(table(head, rows, { stream: {} })).toContain(rows[0].join('  '));
});
