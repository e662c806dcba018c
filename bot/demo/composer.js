
// Added to simcord's preview, so that a command can be typed or pasted as it is in Discord.
{
  const find = (selector) => document.querySelector(selector);
  const composer = find("#channel-composer");
  const input = find("#channel-composer-input");
  const isField = (element) => element.matches(".command-option-input");

  const write = (field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };

  const startCommand = (name) => {
    const entries = [...document.querySelectorAll(".command-entry strong")];
    const entry = entries.find((each) => each.textContent === name);
    entry?.click();
    return Boolean(entry);
  };

  const openOption = (name) => {
    const selector = `.command-option-input[data-option="${name}"]`;
    if (!find(selector)) {
      find(".command-ghost")?.click();
      find(`.command-suggestion[data-value="${name}"]`)?.click();
    }
    return find(selector);
  };

  // What follows a command's name and a space goes to its first option.
  input.addEventListener("input", () => {
    const [typed, name, rest] = input.value.match(/^(\/\w+) (.*)$/) ?? [];
    if (!typed) return;
    write(input, name);
    if (!startCommand(name)) {
      input.value = typed;
      return;
    }
    if (!find(".command-pill")) find(".command-suggestion")?.click();
    if (isField(document.activeElement)) write(document.activeElement, rest);
  });

  // What follows an option's name and a colon goes to that option.
  composer.addEventListener("input", ({ target }) => {
    if (!isField(target)) return;
    const text = target.value;
    for (const found of text.matchAll(/(?:^| )([a-z]+): ?/g)) {
      if (!openOption(found[1])) {
        target.dispatchEvent(new Event("focus")); // Puts the list of options away again.
        continue;
      }
      write(openOption(target.dataset.option), text.slice(0, found.index));
      const next = openOption(found[1]);
      next.focus();
      write(next, text.slice(found.index + found[0].length));
      return;
    }
    if (text.startsWith(" ")) write(target, text.trimStart());
  });

  // An empty field offers its suggestions at once.
  composer.addEventListener("focusin", ({ target }) => {
    if (isField(target) && !target.value) write(target, "");
  });

  // Enter sends a command whose name or last value is typed in full, or has just been picked.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    const { target } = event;
    const suggested = find(".command-suggestion.is-active")?.dataset.value.toLowerCase();
    const isComplete = target === input
      ? startCommand(input.value)
      : isField(target) && target.value.toLowerCase() === suggested;
    if (!isComplete && !(target === document.body && find(".command-row"))) return;
    event.preventDefault();
    event.stopPropagation();
    composer.requestSubmit();
  }, true);
}
