import type { VNode } from "preact";
import type { Reach } from "../../messages";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2z";
const PATHS = {
  edit: "M2.5 13.5l.7-3L11 2.7l2.3 2.3-7.8 7.8zM9.5 4.2l2.3 2.3",
  duplicate: "M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1",
  up: "M8 13V3M4 7l4-4 4 4",
  down: "M8 3v10M4 9l4 4 4-4",
  delete: "M2.5 4.5h11M6.5 4.5v-2h3v2M4 4.5l.5 9h7l.5-9M6.8 7v4M9.2 7v4",
  reset: "M3 2.5v3.5h3.5M3.3 6A5 5 0 1 1 3.5 10.5",
  lock: "M3.5 7.5h9v6h-9zM5.5 7.5V5a2.5 2.5 0 0 1 5 0v2.5",
  run: "M2.5 3h11v10h-11zM5 6l2 2-2 2M8.5 10.5H11",
  full: `${RING}M5.2 8.2l2 2 3.6-4`,
  partial: "M8 2.5l6 11H2zM8 6.5V10M8 11.2v1",
  none: `${RING}M3.8 12.2l8.4-8.4`,
  failed: `${RING}M5.7 5.7l4.6 4.6M10.3 5.7l-4.6 4.6`,
} as const;

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  readonly icon: keyof typeof PATHS;
  readonly label: string;
  /** Without it the button is inactive, but keeps the focus if it has it. */
  readonly onClick?: (() => void) | false;
}

export function IconButton({ icon, label, onClick }: ButtonProps): VNode {
  return (
    <button
      type="button"
      class="tool"
      title={label}
      aria-label={label}
      aria-disabled={!onClick}
      onClick={onClick || undefined}
    >
      <Icon name={icon} />
    </button>
  );
}

/** Says only "On" unless there is more to know. */
export function ReachLine({ level, text }: Reach): VNode {
  return (
    <span class="fact" title={text}>
      <Icon name={level} />
      {level === "full" ? "On" : text}
    </span>
  );
}
