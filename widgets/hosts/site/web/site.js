// What the build tells each page about the site that it belongs to.
const tag = document.getElementById("nos-site");

export const settings = JSON.parse(tag.textContent);
export const root = new URL(`${tag.dataset.root}/`, location).href;
export const address = (name) => root + settings.files[name];
export const editionOf = (page) => page.getElementById("nos-site")?.dataset.edition;
