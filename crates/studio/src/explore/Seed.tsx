import { Dices } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { seedOf } from 'terrella/design';
import { shownSave } from '../engine/world';
import { project, setSeed } from '../project/store';
import { Button, Hint, messageOf, Row, Section, TextField } from '../ui';

/** Rolled seeds are short enough to read out. */
const ROLLED_SEEDS = 1_000_000_000;
const MOST_CHARACTERS = 256;

/** Changes the project's seed, and shows the project. */
export function chooseSeed(seed: string): Promise<void> {
  shownSave.value = undefined;
  return setSeed(seed);
}

export function rollSeed(): void {
  void chooseSeed(String(Math.floor(Math.random() * ROLLED_SEEDS)));
}

export function Seed(): VNode {
  const seed = project.value?.seed ?? '';
  const [refusal, setRefusal] = useState<{ instead: string; why: string }>();
  const commit = (text: string): void => {
    try {
      seedOf(text);
      setRefusal(undefined);
      void chooseSeed(text);
    } catch (error) {
      setRefusal({ instead: seed, why: messageOf(error) });
    }
  };
  return (
    <Section>
      <Row>
        <TextField label="Seed" value={seed} onCommit={commit} maxLength={MOST_CHARACTERS} />
        <Button kind="primary" icon={Dices} onClick={rollSeed}>
          Roll
        </Button>
      </Row>
      {refusal?.instead === seed ? (
        <p class="fault" role="alert">
          The seed stays as it was: {refusal.why}
        </p>
      ) : (
        <Hint>Any words or number. A seed makes the same world on every machine.</Hint>
      )}
    </Section>
  );
}
