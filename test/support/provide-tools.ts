import type { TestProject } from "vitest/node";
import { type Editor, ensureClient, ensureEditor, ensureTmux } from "./tools";

declare module "vitest" {
  interface ProvidedContext {
    client: string;
    tmux: string;
    editor: Editor;
  }
}

export default async function provideTools(project: TestProject) {
  project.provide("client", ensureClient());
  project.provide("tmux", ensureTmux());
  if (["vscode", "editor"].includes(project.name)) project.provide("editor", await ensureEditor());
}
