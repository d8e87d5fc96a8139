import { paths } from '../contract/paths';
import { describeDoubleCharges } from './double-charges';

for (const path of paths.filter(({ heldBy }) => heldBy === 'host')) describeDoubleCharges(path);
