import { fc } from '@holdfast/test-support';

import { fromTypedData, withBodyKeys } from '../../src/host/rpc';

test('any body leaves the metadata readable, and changes only what it names', () => {
  const metadata = { MessageId: { string: 'real' } };
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.json()), (body) => {
      const merged = withBodyKeys(metadata, body);
      expect(merged.MessageId).toBe(metadata.MessageId);
      for (const value of Object.values(merged)) expect(fromTypedData(value)).toBeDefined();
    }),
    { seed: 5 },
  );
});
