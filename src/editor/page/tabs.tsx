import type { ComponentChildren, VNode } from "preact";
import { type Tab, TABS } from "../messages";

const TITLES: Readonly<Record<Tab, string>> = {
  rules: "Rules",
  packs: "Packs",
  settings: "Settings",
  replay: "Replay",
  activity: "Activity",
};

interface Props {
  readonly current: Tab;
  readonly onChoose: (tab: Tab) => void;
  readonly children: ComponentChildren;
}

export function Tabs({ current, onChoose, children }: Props): VNode {
  function move(event: KeyboardEvent): void {
    const at = TABS.indexOf(current);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % TABS.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : TABS.at(to);
    if (!next) return;
    event.preventDefault();
    onChoose(next);
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label="Sections" onKeyDown={move}>
        {TABS.map((tab) => (
          <button
            key={tab}
            id={`tab-${tab}`}
            role="tab"
            aria-selected={tab === current}
            aria-controls="panel"
            tabIndex={tab === current ? 0 : -1}
            onClick={() => onChoose(tab)}
          >
            {TITLES[tab]}
          </button>
        ))}
      </div>
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${current}`}>
        {children}
      </div>
    </>
  );
}
