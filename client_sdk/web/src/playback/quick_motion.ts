import { FIRST_FACE_PART, FIRST_PARAMETER_PART, PARAMETER_COUNT } from '../parts.js';

// These are indices into `Pose.values`.
export const LEFT_LID = FIRST_FACE_PART * 4;
export const RIGHT_LID = LEFT_LID + 1;
const LOOK_SHAPES = [2, 3, 4, 5, 6, 7, 8, 9].map((channel) => LEFT_LID + channel);

/** A lid this far down is shut. */
export const SHUT = 0.9;
/** It stays so for this long before and after its frame, which together is more than the time between two draws at 30 Hz. */
const BLINK_HOLD_MS = 19;
const LEAST_BLINK_SHARE = 0.05;

/** Runs from 0 to 1 within the first or the last `share` of the interval. */
export function hurried(fraction: number, share: number, first: boolean): number {
  return first ? Math.min(fraction / share, 1) : Math.max(1 - (1 - fraction) / share, 0);
}

/** The part of an interval in which a lid moves to or from being shut. */
export function blinkShare(intervalMs: number): number {
  return Math.max(1 - BLINK_HOLD_MS / intervalMs, LEAST_BLINK_SHARE);
}

/** Which of a character's values are not simply blended, by index into `Pose.values`. */
export class Roles {
  /** -1 where there is none. */
  readonly state: number;
  readonly saccade: number;
  /** Those that move with the eye bones. */
  readonly gaze: number[];

  constructor(parameterNames: readonly string[]) {
    const find = (name: string): number => {
      const index = parameterNames.indexOf(name);
      return index < 0 || index >= PARAMETER_COUNT ? -1 : FIRST_PARAMETER_PART * 4 + index;
    };
    this.state = find('state');
    this.saccade = find('saccade');
    this.gaze = [...LOOK_SHAPES, ...['gazeX', 'gazeY', 'lookX', 'lookY', 'lookZ'].map(find).filter((index) => index >= 0)];
  }
}
