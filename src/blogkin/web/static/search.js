// The static site's search: by name, then by each writer's telling words and main topics.
"use strict";
{
  const MOST_SHOWN = 120;
  const SHOWN_WORDS = 6;
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim();
  const folded = (text) => text.toLowerCase().normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const wordsOf = (text) => folded(text).split(/[\s/,]+/).filter(Boolean);

  // Roughly a stem, so that "bees" finds "bee" and "gardening" finds "garden".
  const stem = (word) => (word.length > 3 ? word.replace(/(?<=...)(ing|ed|e?s|e)$/, "") : word);

  /** The lower the better, or Infinity for a writer who does not fit. */
  const distance = ([name, , words, topics], stems) => {
    const inName = folded(name).indexOf(folded(query));
    if (inName >= 0) return -1 / (1 + inName + name.length / 1000);
    const own = wordsOf(`${words} ${topics}`).map(stem);
    const places = stems.map((each) => own.indexOf(each));
    return !places.length || places.includes(-1) ? Infinity : Math.max(...places);
  };

  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  const card = ([name, href, words]) =>
    element(
      "li",
      {},
      element("a", { href, dir: "auto" }, name),
      element("span", { className: "words" }, words.split(" ", SHOWN_WORDS).join(", ")),
    );

  const show = () => {
    const stems = wordsOf(query).map(stem);
    const found = window.blogkinWriters
      .map((writer) => [distance(writer, stems), writer])
      .filter(([far]) => far < Infinity)
      .sort(([a], [b]) => a - b)
      .map(([, writer]) => writer);
    const count = `${found.length.toLocaleString("en")} writer${found.length === 1 ? "" : "s"}`;
    const cut = found.length > MOST_SHOWN ? `; here are the closest ${MOST_SHOWN}` : "";
    document.querySelector("h1").textContent = `Writers for “${query}”`;
    document.querySelector("#total").textContent = count + cut;
    document.querySelector("#nobody").hidden = found.length > 0;
    document.querySelector(".cards").replaceChildren(...found.slice(0, MOST_SHOWN).map(card));
  };

  if (query) {
    document.querySelector(".search input").value = query;
    document.querySelector(".cards").replaceChildren();
    document.querySelector(".pager")?.remove();
    document.querySelector("#total").textContent = "Searching…";
    const src = document.currentScript.dataset.writers;
    document.head.append(element("script", { src, onload: show }));
  }
}
