// These scenarios mostly wait, for a heartbeat to lapse or a reader to be given up on. Only tests of one file overlap.
import { vi } from 'vitest';
import './faults/slow-subscribers';
import './faults/crashes';
import './faults/outage';
import './faults/lost-messages';

vi.setConfig({ maxConcurrency: 8, testTimeout: 150_000 });
