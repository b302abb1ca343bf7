import { signal } from '@preact/signals';
import { CircleAlert, CircleCheck, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { IconButton } from './buttons';

interface Message {
  text: string;
  isError: boolean;
}

const MOST_SHOWN = 3;
const SHOWN_MS = 6000;

const messages = signal<readonly Message[]>([]);

function show(message: Message): void {
  const others = messages.peek().filter(({ text }) => text !== message.text);
  messages.value = [...others, message].slice(-MOST_SHOWN);
}

function dismiss(message: Message): void {
  messages.value = messages.peek().filter((other) => other !== message);
}

/** Shows a message for a moment. */
export function say(text: string): void {
  const message = { text, isError: false };
  show(message);
  setTimeout(() => dismiss(message), SHOWN_MS);
}

/** Shows what went wrong, until it is dismissed. Work that was cancelled did not go wrong. */
export function sayError(error: unknown): void {
  if (error instanceof Error && error.name === 'AbortError') return;
  show({ text: messageOf(error), isError: true });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function Messages(): VNode {
  return (
    <div class="messages" aria-live="polite">
      {messages.value.map((message) => (
        <div
          key={message.text}
          class={message.isError ? 'message error' : 'message'}
          role={message.isError ? 'alert' : 'status'}
        >
          {message.isError ? <CircleAlert aria-hidden /> : <CircleCheck aria-hidden />}
          <p>{message.text}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
