// The file's slides and clips. The player starts before they have arrived.
const byId = (id) => document.getElementById(id);
const awaited = new Map();

function arrival(id) {
  if (!awaited.has(id)) {
    const entry = {};
    entry.element = new Promise((resolve) => (entry.resolve = resolve));
    awaited.set(id, entry);
  }
  return awaited.get(id);
}

// The file calls this after each part.
const arrived = (id) => arrival(id).resolve(byId(id));

const slideAt = (index) => arrival(`slide-${index}`).element;
const clipAt = (index) => arrival(`clip-${index}`).element;
const copyOf = (slide, selector) => slide.querySelector(selector).cloneNode(true);
