// Shows the view that the address names.
import * as distance from "./distance/view.js";
import * as ladder from "./ladder/view.js";
import * as lock from "./lock/view.js";
import { byId } from "./page/dom.js";
import { parseLink, parseQuery, tabOf } from "./page/link.js";

const VIEWS = Object.entries({ lock, ladder, distance });

/** The views that have been opened from a link. @type {Set<string>} */
const opened = new Set();

function show() {
  const link = parseLink(location.hash);
  const [chosen, { view, open }] = VIEWS.find(([name]) => name === link.view) ?? VIEWS[0];
  for (const [name, other] of VIEWS) {
    other.view.section.hidden = name !== chosen;
    tabOf(name).ariaCurrent = name === chosen ? "page" : null;
  }
  const tab = tabOf(chosen);
  document.title = `${tab.textContent} · fewest playground`;
  // A view that is reached by its own tab goes on as it was, with its files and unfinished work.
  if (opened.has(chosen) && tab.hash === location.hash) return;
  opened.add(chosen);
  tab.hash = `${chosen}?${link.query}`;
  view.run(() => open(parseQuery(link.query)));
}

// The browser would report the new address later, when the tab's link might have changed again.
for (const [name] of VIEWS) {
  tabOf(name).addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.pushState(null, "", tabOf(name).href);
    show();
  });
}

const copy = byId("copy-link", HTMLButtonElement);
copy.addEventListener("click", async () => {
  const link = VIEWS.map(([name]) => tabOf(name)).find((tab) => tab.ariaCurrent)?.href ?? "";
  try {
    await navigator.clipboard.writeText(link);
    copy.textContent = "Copied";
  } catch {
    copy.textContent = "Copy the address bar";
  }
  setTimeout(() => copy.textContent = "Copy link", 2000);
});

addEventListener("hashchange", show);
show();
