import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { Banner, Button, sayError } from '../ui';
import { saveZip } from './save';
import { hasUnsavedWork, saveAgain, saveState } from './store';

const CAUSES = {
  full: 'The browser’s storage is full, so your newest changes are not saved. Delete a project, or save a zip.',
  refused:
    'The browser does not let this page store anything, so your work ends with this tab. Save a zip to keep it.',
};

function askBeforeLeaving(event: BeforeUnloadEvent): void {
  if (hasUnsavedWork()) event.preventDefault();
}

export function StorageWarning(): VNode | null {
  useEffect(() => {
    addEventListener('beforeunload', askBeforeLeaving);
    return () => removeEventListener('beforeunload', askBeforeLeaving);
  }, []);
  const state = saveState.value;
  if (state === 'saved' || state === 'saving') return null;
  return (
    <Banner>
      <span role="alert">{CAUSES[state]}</span>
      <Button kind="primary" onClick={() => void saveZip().catch(sayError)}>
        Save as zip
      </Button>
      <Button onClick={saveAgain}>Try again</Button>
    </Banner>
  );
}
