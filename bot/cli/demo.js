// This script is added to simcord's page.

// Like Discord, the page stays at the newest message until the reader scrolls away.
{
  const timeline = document.getElementById("channel-timeline");
  let isPinned = true;
  for (const gesture of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    timeline.addEventListener(gesture, () => { isPinned = false; }, { passive: true });
  }
  document.addEventListener("click", (event) => {
    isPinned ||= Boolean(event.target.closest(".component-button, .select-option, #toolbar"));
  }, true);
  document.getElementById("channel-composer").addEventListener("keydown", () => { isPinned = true; });
  const follow = () => {
    if (isPinned) timeline.scrollTop = timeline.scrollHeight;
    requestAnimationFrame(follow);
  };
  follow();
}

// One visitor stands for six people, so the toolbar can play seats, skip time and open Discord's menu on a person.
{
  const { words, menus } = demo;
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const viewers = document.getElementById("viewer-picker");
  const others = make("input", { id: "demo-others", type: "checkbox" });
  // A waiting refresh is replaced by the next, so each one carries the checkbox's state.
  const send = (wish) => dispatch("refresh", { others_play: others.checked, ...wish });
  others.addEventListener("change", () => send({}));
  const tool = (name, label, wish) => {
    const button = make("button", { id: `demo-${name}`, type: "button", className: "toolbar-button" }, label);
    button.addEventListener("click", () => send(wish));
    return button;
  };
  const tools = [
    tool("finish", words.finish, { finish_games: true }),
    tool("hour", words.hour, { later: "hour" }),
    tool("day", words.day, { later: "day" }),
  ];

  const more = document.querySelector(".session-menu");
  const close = document.getElementById("close");
  const onPeople = make("div", { id: "demo-menus" });
  const menuButton = (name, label, person) => {
    const button = make("button", { type: "button" }, `${label}: ${person.textContent}`);
    button.addEventListener("click", () => {
      more.open = false;
      send({ user_menu: name, user_id: person.value });
    });
    return button;
  };
  more.addEventListener("toggle", () => {
    const people = [...viewers.options].filter((each) => !each.selected);
    const buttons = Object.entries(menus).flatMap(([name, label]) => people.map((each) => menuButton(name, label, each)));
    onPeople.replaceChildren(...buttons);
  });

  viewers.parentElement.firstChild.textContent = words.viewer;
  viewers.ariaLabel = words.viewer;
  more.querySelector("summary").textContent = words.more;
  close.textContent = words.close;
  close.before(onPeople);
  more.after(make("div", { id: "demo-tools" }, make("label", {}, others, words.others), ...tools));
  const hint = make("p", { id: "demo-hint" }, words.hint);
  document.getElementById("toolbar").append(hint);
  viewers.addEventListener("change", () => hint.remove());
}

// Discord suggests values as soon as an option has the focus. simcord waits for a first letter.
{
  let asked = null;
  document.getElementById("channel-composer").addEventListener("focusin", ({ target }) => {
    const option = target.matches(".command-option-input") ? target.dataset.option : null;
    if (option && option !== asked && !target.value) {
      setTimeout(() => document.activeElement.dispatchEvent(new Event("input", { bubbles: true })));
    }
    asked = option;
  });
  new MutationObserver(() => {
    if (!document.querySelector(".command-row")) asked = null;
  }).observe(document.getElementById("channel-composer"), { childList: true, subtree: true });
}

// Enter sends a command once a member is chosen, where simcord would clear the choice.
document.getElementById("channel-composer").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches(".command-mention")) {
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }
}, true);
