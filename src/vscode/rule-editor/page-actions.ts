import * as vscode from "vscode";
import type { Destination, FromPage, ToPage } from "../../editor/messages";
import { InputError } from "../../engine/limits";
import { ensureRuleFile } from "../../runtime/rules/starter-file";
import { clientProgram } from "../connection/check";
import type { Connection } from "../connection/connection";
import { openRuleFile, placeOf } from "../rule-files";
import type { WorkerClient } from "../worker/client";

/** What a page is served by. */
export interface EditorServices {
  readonly worker: WorkerClient;
  readonly connection: Connection;
  /** Keeps open forms. */
  readonly storage: vscode.Memento;
  /** Shows a rule file in the rule editor. */
  readonly open: (file: vscode.Uri, destination?: Destination) => Promise<void>;
}

/** The messages that need nothing of a page's state. */
export type PageAction = Exclude<
  FromPage,
  { type: "ready" | "change" | "undo" | "save" | "keep" | "replay" | "cancelReplay" }
>;

/** The page waits for the answer to a preview or a script before it asks again, so it gets one even on a failure. */
export async function act(
  message: PageAction,
  document: vscode.TextDocument,
  { worker, connection, open }: EditorServices,
  send: (message: ToPage) => void,
): Promise<unknown> {
  const place = placeOf(document, connection.configDir);
  const file = (): ReturnType<typeof openRuleFile> => openRuleFile(document, connection.configDir);
  const answering = (unanswered: ToPage, answer: () => Promise<ToPage>): Promise<void> =>
    answer().then(send, (error: unknown) => {
      send(unanswered);
      throw error;
    });
  switch (message.type) {
    case "preview": {
      const { type, id, request } = message;
      return answering({ type, id }, async () => ({
        type,
        id,
        preview: await worker.calls.previewRules(file(), request),
      }));
    }
    case "runScript": {
      const answer = { type: "scriptRan", id: message.id } as const;
      return answering(answer, async () => {
        refuseIfRestricted();
        return {
          ...answer,
          result: await worker.calls.runScript(file(), { ...message, client: clientProgram() }),
        };
      });
    }
    case "createScript": {
      const { path, written } = await worker.calls.createScript(file(), message.event);
      send({ type: "scriptCreated", form: message.form, path: written });
      return showBeside(vscode.Uri.file(path));
    }
    case "packs":
      return send({ type: "packs", packs: await worker.calls.packGuides() });
    case "connect":
      return vscode.commands.executeCommand("copydesk.connect");
    case "diagnose":
      return vscode.commands.executeCommand("copydesk.doctor");
    case "manageTrust":
      return vscode.commands.executeCommand("workbench.trust.manage");
    case "trust":
      refuseIfRestricted();
      return worker.calls.trust(place, message.hash);
    case "openLayer": {
      const target = (await worker.calls.layersAround(place)).layers.find(
        ({ layer }) => layer === message.layer,
      );
      if (!target) return undefined;
      await ensureRuleFile(target.path, target.layer);
      return open(vscode.Uri.file(target.path));
    }
    case "openEntry": {
      const { sections, id, cwd } = message;
      const { section, path } = await worker.calls.locateEntry(place, sections, id, cwd);
      return open(vscode.Uri.file(path), { tab: "rules", entry: { section, id } });
    }
    case "openText":
      return showBeside(
        message.path === undefined ? document.uri : vscode.Uri.file(message.path),
        message.line,
      );
  }
}

function refuseIfRestricted(): void {
  if (!vscode.workspace.isTrusted) throw new InputError("This window is in Restricted Mode.");
}

function showBeside(file: vscode.Uri, line = 1): Thenable<unknown> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  return vscode.window.showTextDocument(file, { selection, viewColumn: vscode.ViewColumn.Beside });
}
