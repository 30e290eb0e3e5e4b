// Gives each command on a page a button that copies it, or else selects it.

import { copy, element, say } from "./page.js";

for (const command of document.querySelectorAll(".command")) {
  const button = element("button", "copy", say("js.copy"));
  button.addEventListener("click", async () => {
    if (!(await copy(command.textContent ?? "", button))) getSelection()?.selectAllChildren(command);
  });
  command.after(button);
}
