// Preloaded into a worker's process: instrumented, with no SDK to record anything.
import { instrument } from 'holdfast/monitoring';

instrument();
