import * as vscode from "vscode";
import type { Meter } from "../../assist/meter";

const EXPLANATION =
  "An estimate for this prompt and its @files, as Claude Code will send them.\n" +
  "Not counted: images, PDFs, the system prompt, CLAUDE.md and the conversation so far.";

/** The meter in the status bar. It keeps its last count while the user types, so that it does not flicker. */
export class MeterItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem(
    "copydesk.meter",
    vscode.StatusBarAlignment.Right,
    200,
  );
  private meter?: Meter;
  private selection?: string;

  constructor() {
    this.item.name = "Copydesk Token Meter";
  }

  setMeter(meter: Meter | undefined): void {
    this.meter = meter;
    this.render();
  }

  setSelection(label: string | undefined): void {
    this.selection = label;
    this.render();
  }

  dispose(): void {
    this.item.dispose();
  }

  private render(): void {
    const { item, meter, selection } = this;
    if (!meter) return item.hide();
    item.text = [meter.label, meter.warning, selection && `${selection} selected`]
      .filter(Boolean)
      .join(" · ");
    item.tooltip = [EXPLANATION, ...meter.remarks].join("\n");
    item.backgroundColor = meter.warning
      ? new vscode.ThemeColor("statusBarItem.warningBackground")
      : undefined;
    item.show();
  }
}
