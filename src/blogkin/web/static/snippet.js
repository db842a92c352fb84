// Writes the HTML that a member pastes into their blog. The DOM does the escaping.
"use strict";
{
  const box = document.querySelector("#snippet");
  const html = (tag, attributes, text = "") => {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.textContent = text;
    return made.outerHTML;
  };
  if (box) {
    const [frame, list] = box.querySelectorAll("textarea");
    frame.value = html("iframe", {
      src: new URL(box.dataset.embed, location.href),
      title: "Similar blogs",
      width: "100%",
      height: 340,
      frameborder: 0,
      loading: "lazy",
      referrerpolicy: "no-referrer",
      sandbox: "allow-same-origin allow-popups allow-popups-to-escape-sandbox",
    });
    const items = [...document.querySelectorAll(".friends [data-blog]")].map((item) => {
      const page = item.querySelector("h3 a");
      return `  <li>${html("a", { href: item.dataset.blog || page.href }, page.textContent)}</li>\n`;
    });
    list.value = `<p>Similar blogs</p>\n<ul>\n${items.join("")}</ul>`;
    for (const field of [frame, list]) field.addEventListener("focus", () => field.select());
    box.hidden = false;
  }
}
