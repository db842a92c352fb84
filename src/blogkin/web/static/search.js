// Shows the results of the static site's search, as the server's page has them.
"use strict";
{
  const parameters = new URLSearchParams(location.search);
  const query = (parameters.get("q") ?? "").trim();
  const index = new SearchIndex(document.currentScript.dataset);
  const find = (selector) => document.querySelector(selector);

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  const card = async ({ writer, matches }) => {
    const { name, href, posts, area, words } = await index.card(writer);
    const swatch = element("span", { className: area ? `swatch hue-${(area - 1) % 12}` : "swatch" });
    const count = element("span", { className: "count" }, counted(posts, "post"));
    const listed = words.flatMap((word) => [", ", element("bdi", {}, word)]).slice(1);
    return element(
      "li",
      {},
      element("p", {}, swatch, element("a", { href, dir: "auto" }, name), " ", count),
      element("span", { className: "words" }, ...listed),
      element("p", { className: "matches" }, matches.join(" · ")),
    );
  };

  const pager = (page, pages) => {
    const link = (to, rel, text) => {
      const href = `?${new URLSearchParams({ q: query, page: to })}`;
      return to >= 1 && to <= pages ? element("a", { rel, href }, text) : "";
    };
    const place = element("span", { className: "quiet" }, `Page ${page} of ${pages}`);
    const parts = [link(page - 1, "prev", "Previous"), place, link(page + 1, "next", "Next")];
    return element("nav", { className: "pager", ariaLabel: "Pages" }, ...parts);
  };

  const show = async () => {
    const { found, partial, pageSize } = await index.find(query);
    const pages = Math.ceil(found.length / pageSize);
    const page = Math.max(1, Math.min(parseInt(parameters.get("page"), 10) || 1, pages));
    const cards = await Promise.all(found.slice((page - 1) * pageSize, page * pageSize).map(card));
    find(".cards").replaceChildren(...cards);
    if (pages > 1) find(".cards").after(pager(page, pages));
    find("#nobody").hidden = found.length > 0;
    find("#forms").hidden = !found.length;
    find("#partial").hidden = !partial;
    find("#total").textContent = counted(found.length, "writer");
  };

  if (query) {
    document.title = document.title.replace("Writers", () => query);
    find("h1").replaceChildren("Writers for “", element("bdi", {}, query), "”");
    find(".search input").value = query;
    find(".cards").replaceChildren();
    find(".pager")?.remove();
    find("#total").textContent = "Searching…";
    show().catch(() => {
      find("#total").textContent = "The search did not load. The site may have changed: reload this page.";
    });
  }
}
