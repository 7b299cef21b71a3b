// A value, with the ones that Undo and Redo lead to.

const MOST_UNDONE = 1000;

export interface Timeline<T> {
  /** Both lists have the nearest value first. */
  readonly past: readonly T[];
  readonly now: T;
  readonly future: readonly T[];
}

export function startedAt<T>(now: T): Timeline<T> {
  return { past: [], now, future: [] };
}

/** A step that can be undone. */
export function advanced<T>({ past, now }: Timeline<T>, next: T): Timeline<T> {
  return { past: [now, ...past].slice(0, MOST_UNDONE), now: next, future: [] };
}

/** A change that is no step of its own. */
export function amended<T>(timeline: Timeline<T>, changes: Partial<T>): Timeline<T> {
  return { ...timeline, now: { ...timeline.now, ...changes } };
}

export function steppedBack<T>(timeline: Timeline<T>): Timeline<T> {
  const [now, ...past] = timeline.past;
  return now ? { past, now, future: [timeline.now, ...timeline.future] } : timeline;
}

export function steppedForward<T>(timeline: Timeline<T>): Timeline<T> {
  const [now, ...future] = timeline.future;
  return now ? { past: [timeline.now, ...timeline.past], now, future } : timeline;
}

/** In each direction, the nearest values whose sizes add up to no more than `room`. */
export function trimmed<T>(
  { past, now, future }: Timeline<T>,
  room: number,
  sizeOf: (value: T) => number,
): Timeline<T> {
  const nearest = (values: readonly T[]): T[] => {
    let used = 0;
    return values.filter((value) => {
      used += sizeOf(value);
      return used <= room;
    });
  };
  return { past: nearest(past), now, future: nearest(future) };
}
