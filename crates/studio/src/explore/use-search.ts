import { useEffect, useState } from 'preact/hooks';
import { sayError } from '../ui';

interface Search {
  isRunning: boolean;
  start: (work: (signal: AbortSignal) => Promise<void>) => void;
  cancel: () => void;
}

/** One search at a time. It is cancelled by the next, when `subject` changes, and on unmounting. */
export function useSearch(subject: unknown): Search {
  const [running, setRunning] = useState<AbortController>();
  useEffect(() => () => running?.abort(), [running, subject]);
  return {
    isRunning: running !== undefined,
    start(work) {
      const started = new AbortController();
      setRunning(started);
      work(started.signal)
        .catch(sayError)
        .finally(() => setRunning((present) => (present === started ? undefined : present)));
    },
    cancel: () => running?.abort(),
  };
}
