// Shows the view that the address names.
import * as distance from "./distance/view.js";
import * as ladder from "./ladder/view.js";
import * as lock from "./lock/view.js";
import { byId } from "./page/dom.js";
import { parseLink, parseQuery, tabOf } from "./page/link.js";

const VIEWS = Object.entries({ lock, ladder, distance });

function show() {
  const link = parseLink(location.hash);
  const [chosen, { view, open }] = VIEWS.find(([name]) => name === link.view) ?? VIEWS[0];
  for (const [name, other] of VIEWS) {
    other.view.section.hidden = name !== chosen;
    tabOf(name).ariaCurrent = name === chosen ? "page" : null;
  }
  document.title = `${tabOf(chosen).textContent} · fewest playground`;
  tabOf(chosen).hash = `${chosen}?${link.query}`;
  view.run(() => open(parseQuery(link.query)));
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
