import { describeContract } from './contract';
import { paths } from './paths';

for (const path of paths.filter(({ heldBy }) => heldBy === 'host')) describeContract(path);
