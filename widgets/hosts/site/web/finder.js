// Finds sections of the book from what a player types. ../search.py writes the index.
import MiniSearch from "minisearch";

const SMALL_WORDS = new Set(
  (
    "a agli ai al all alla alle allo c che come con cosa d da dagli dai dal dall dalla dalle degli " +
    "dei del dell della delle dello di e funziona gli i il in l la le lo nei nel nell nella nelle " +
    "o per quell quest si su sul sull sulla un una uno"
  ).split(" "),
);
// A die or a rule's id is one word; «0PF» is two.
export const WORD = /\d*d\d+|[\p{L}\p{M}]+\d*|\d+/giu;

/** Accents, case and the final vowel do not count: «ferite» finds «ferita». */
function stem(word) {
  const plain = word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  return SMALL_WORDS.has(plain) ? null : plain.replace(/(?<=\p{L}{3})[aeio]+$/u, "");
}

const split = (text) => text.match(WORD) ?? [];
const phrase = (text) => split(text).map(stem).filter(Boolean).join(" ");

export class Finder {
  #sections;
  #index = new MiniSearch({
    fields: ["rules", "words", "title", "page", "part", "text"],
    tokenize: split,
    processTerm: stem,
    searchOptions: {
      boost: { rules: 8, words: 5, title: 4, page: 1.5, part: 0.5 },
      prefix: (term) => term.length > 1 && !/\d/.test(term),
    },
  });

  constructor(sections) {
    this.#sections = sections;
    this.#index.addAll(sections.map((section, id) => ({ ...section, id })));
  }

  /**
   * The sections, best first, for a reader who is on the page `here`.
   * Each has `matches`, which tells whether a word is one that was found.
   */
  find(query, here) {
    const game = this.#sections.find(({ url }) => url === here)?.game;
    const attempts = [{ combineWith: "AND" }, { combineWith: "AND", fuzzy }, { combineWith: "OR" }];
    const found = new Map();
    for (const options of attempts) {
      const hits = this.#index.search(query, options).map((hit) => this.#result(hit, query, game));
      hits.sort((a, b) => a.order - b.order || b.score - a.score);
      for (const hit of hits) if (!found.has(hit.url)) found.set(hit.url, hit);
      if (hits.some((hit) => hit.rules.length)) break; // or else a looser match may be the rule
    }
    return [...found.values()];
  }

  /**
   * First a chapter's section that defines what was typed, then what goes by that very name, then
   * rules whose name begins so, then by rank. Among equals, the game being read comes first.
   */
  #result({ id, score, terms }, query, game) {
    const section = this.#sections[id];
    const { rules, words, title, rank } = section;
    const asked = phrase(query);
    const names = [...rules, ...words, ...(rank < 2 ? [title] : [])].map(phrase);
    const begun = rules.length && names.some((name) => name.startsWith(asked));
    const defines = rank < 2 && section.game && section.url.includes("#") && phrase(title) === asked;
    const elsewhere = game && section.game !== game;
    const named = defines && !elsewhere ? 12 : names.includes(asked) ? 10 : begun ? 5 : 0;
    const order = rank - named + (elsewhere ? 0.5 : 0);
    return { ...section, score, order, matches: (word) => terms.includes(stem(word)) };
  }
}

const fuzzy = (term) => (term.length > 4 ? 1 : false);
