// Italian for the theme's search, in place of lunr's: accents are optional, articles are ignored.
/* global lunr */
const SMALL_WORDS = new Set(
  (
    "a agli ai al all alla alle allo c che con d da dagli dai dal dall dalla dalle degli dei del " +
    "dell della delle dello di e gli i il in l la le lo nei nel nell nella nelle o per quell " +
    "quest senz si su sul sull sulla un una uno"
  ).split(" "),
);

const unaccented = (word) => word.normalize("NFD").replace(/\p{M}/gu, "");

function spellings(token) {
  const plain = unaccented(token.toString());
  return plain === token.toString() ? token : [token, token.clone(() => plain)];
}

lunr.Pipeline.registerFunction(spellings, "spellings");
lunr.it = function () {
  this.pipeline.reset();
  this.searchPipeline.reset();
  this.pipeline.add(spellings);
};

// The theme asks this before it reports a word as missing from a result.
lunr.stopWordFilter = (word) => (SMALL_WORDS.has(String(word)) ? undefined : word);
lunr.Pipeline.registerFunction(lunr.stopWordFilter, "smallWords");

// The theme makes a prefix of each word, so the l of «l'iniziativa» would match half the book.
const search = lunr.Index.prototype.search;
lunr.Index.prototype.search = function (query) {
  const words = query.split(/\s+/).filter(Boolean);
  const telling = words.filter((word) => !SMALL_WORDS.has(word.toLowerCase().replace("*", "")));
  const chosen = telling.length ? telling : words;
  return search.call(this, [...new Set([...chosen, ...chosen.map(unaccented)])].join(" "));
};
