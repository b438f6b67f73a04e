import * as vscode from "vscode";
import { placeOf } from "../rule-files";
import type { WorkerClient } from "../worker/client";

/** What the user saves in the rule editor needs no second approval, unless something else was waiting already. */
export function trustOwnSaves(
  document: vscode.TextDocument,
  worker: WorkerClient,
  configDir: string,
): vscode.Disposable {
  let wasTrusted = Promise.resolve(false);
  return vscode.Disposable.from(
    vscode.workspace.onWillSaveTextDocument((event) => {
      if (event.document !== document || !vscode.workspace.isTrusted) return;
      wasTrusted = worker.calls.isTrustedProjectFile(placeOf(document, configDir)).catch(() => false);
      event.waitUntil(wasTrusted);
    }),
    vscode.workspace.onDidSaveTextDocument(async (saved) => {
      // If it fails, the page shows that the project waits for trust.
      if (saved === document && (await wasTrusted))
        await worker.calls.trustSavedFile(placeOf(document, configDir)).catch(() => undefined);
    }),
  );
}
