import { render } from "preact";
import { App } from "./app";

// VS Code would take Undo for the file, even while a field is being typed in.
document.body.addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, input[type=text], input[type=search]");
  if (isTyping && (event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key)) event.stopPropagation();
});

// A click changes the page, so the second of a double click would land on whatever has moved under the pointer.
document.body.addEventListener(
  "click",
  (event) => {
    if (
      event.detail < 2 ||
      !(event.target instanceof Element) ||
      !event.target.closest("button, .entry input")
    )
      return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

render(<App />, document.body);
