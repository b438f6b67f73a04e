import { render } from "preact";
import { App } from "./app";

// VS Code would take Undo for the file, even while a field is being typed in.
document.body.addEventListener("keydown", (event) => {
  const isTyping =
    event.target instanceof Element && event.target.matches("textarea, input[type=text], input[type=search]");
  if (isTyping && (event.ctrlKey || event.metaKey) && /^[yz]$/i.test(event.key)) event.stopPropagation();
});

render(<App />, document.body);
