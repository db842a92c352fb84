// The static site's search. It mirrors search_words.py and search.py, on the
// same index, whose parts script_data.py describes.
"use strict";

class SearchIndex {
  static UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3";
  static WORD = new RegExp(`([${this.UNSPACED}]+)|[^ +#${this.UNSPACED}]+(?:\\+\\+|#(?![^ ]))?`, "gu");
  static ALIKE = { "’": "'", "‘": "'", ʼ: "'", "`": "'", ß: "ss", ς: "σ", ı: "i", ø: "o", ł: "l", đ: "d", æ: "ae", œ: "oe" };

  static wordsOf(text) {
    const spaced = text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, "")
      .normalize("NFC")
      .replace(/./gu, (letter) => this.ALIKE[letter] ?? letter)
      .replace(/'s(?![a-z])|'/g, "")
      .replace(/[^\p{L}\p{M}\p{N}+#]/gu, " ");
    const pairs = (run) => Array.from({ length: run.length - 1 || 1 }, (_, at) => run.slice(at, at + 2));
    return [...new Set([...spaced.matchAll(this.WORD)].flatMap(([word, run]) => (run ? pairs(run) : word)))];
  }

  static variants(word) {
    const shorter = ["s", "es", "ing", "ed"].filter((end) => word.endsWith(end)).map((end) => word.slice(0, -end.length));
    const isLong = (each) => [...each].length > 2;
    return [word, ...shorter.filter(isLong), ...(isLong(word) ? [`${word}s`] : [])];
  }

  static crc32(word) {
    let sum = ~0;
    for (const byte of new TextEncoder().encode(word)) {
      sum ^= byte;
      for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
    }
    return ~sum >>> 0;
  }

  /** Each part is a script that calls blogkinSearchPart. `index` and `cards` start their addresses. */
  constructor({ index, cards }) {
    this.prefixOf = (name) => (name.startsWith("cards") ? cards : index);
    this.loading = new Map();
    this.loaded = new Map();
    window.blogkinSearchPart = (name, data) => this.loaded.set(name, data);
  }

  async part(name) {
    const load = (onload, onerror) => {
      const script = document.createElement("script");
      document.head.append(Object.assign(script, { src: `${this.prefixOf(name)}${name}.js`, onload, onerror }));
    };
    if (!this.loading.has(name)) this.loading.set(name, new Promise(load));
    await this.loading.get(name);
    return this.loaded.get(name);
  }

  /** Those who fit most of the query's words, by their points and then by name. */
  async find(query) {
    const about = await this.part("about");
    const words = SearchIndex.wordsOf(query).slice(0, about.mostWords);
    const major = words.filter((word) => !about.minor.includes(word));
    const needed = major.length ? major : words;
    const results = new Map();
    const pairs = words.slice(1).map((word, at) => [words[at], word]);
    const phrases = pairs.filter((pair) => pair.every((word) => major.includes(word)));
    const sought = [...phrases.map((pair) => pair.join(" ")), ...words];
    const postings = await Promise.all(sought.map((word) => this.lookUp(word, about)));
    sought.forEach((word, at) => {
      for (const [writer, { points, place }] of postings[at]) {
        if (!results.has(writer)) results.set(writer, { writer, fits: 0, points: 0, matches: [] });
        const result = results.get(writer);
        const posts = place - about.places.length + 1;
        result.fits += needed.includes(word);
        result.points += points;
        result.matches.push(`“${word}” ${about.places[place] ?? `in ${counted(posts, "post")}`}`);
      }
    });
    const most = [...results.values()].reduce((best, { fits }) => Math.max(best, fits), 0);
    const found = [...results.values()].filter(({ fits }) => fits === Math.max(most, 1));
    found.sort((a, b) => b.points - a.points || a.writer - b.writer);
    return { found, partial: most > 0 && most < needed.length, pageSize: about.pageSize };
  }

  /** Each writer's points for a word, and the place that gave the most. */
  async lookUp(word, { wordParts, firstRows }) {
    let rows = [];
    for (const each of SearchIndex.variants(word)) {
      const words = await this.part(`words-${SearchIndex.crc32(each) % wordParts}`);
      if (!Object.hasOwn(words, each)) continue;
      rows = words[each];
      break;
    }
    const load = async (row) => {
      const part = firstRows.findLastIndex((first) => first <= row);
      return (await this.part(`rows-${part}`))[row - firstRows[part]];
    };
    const found = new Map();
    for (const cells of await Promise.all(rows.map(load))) {
      for (let at = 0; at < cells.length; at += 3) {
        const [writer, points, place] = cells.slice(at, at + 3);
        const own = found.get(writer) ?? { points: 0, best: 0, place: 0 };
        if ((points - own.best || place - own.place) > 0) Object.assign(own, { best: points, place });
        own.points += points;
        found.set(writer, own);
      }
    }
    return found;
  }

  async card(writer) {
    const { cardsInAPart } = await this.part("about");
    const cards = await this.part(`cards-${Math.floor(writer / cardsInAPart)}`);
    const [name, href, posts, area, words] = cards[writer % cardsInAPart];
    return { name, href, posts, area, words };
  }
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
