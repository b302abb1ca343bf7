import { feature as explore } from '../explore/feature';
import { feature as paint } from '../paint/feature';
import { feature as project } from '../project/feature';
import { feature as take } from '../take/feature';
import { feature as tune } from '../tune/feature';
import type { Feature } from './feature';

/** In the order in which they are offered a dropped file. */
export const FEATURES: readonly Feature[] = [explore, take, paint, tune, project];
