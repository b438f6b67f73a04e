import * as vscode from "vscode";

/**
 * Knows when an input method is composing. VS Code has no event for that, only two commands that an
 * extension can take over. They are taken only while a prompt has the focus, and passed on unchanged.
 */
export class Composition implements vscode.Disposable {
  isActive = false;
  private commands: vscode.Disposable[] = [];

  constructor(private readonly onChange: () => void) {}

  watch(isWanted: boolean): void {
    this.dispose();
    if (!isWanted) return;
    try {
      for (const [command, isActive] of [
        ["compositionEnd", false],
        ["compositionStart", true],
      ] as const) {
        this.commands.push(
          vscode.commands.registerCommand(command, (args: unknown) => {
            this.isActive = isActive;
            this.onChange();
            return vscode.commands.executeCommand(`default:${command}`, args);
          }),
        );
      }
    } catch {
      // Another extension, such as Vim, has them.
      this.dispose();
    }
  }

  dispose(): void {
    for (const command of this.commands.splice(0)) command.dispose();
    this.isActive = false;
  }
}
