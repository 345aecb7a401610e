// What the drawing scripts share. Text only ever enters the page as text nodes.

export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function icon(name) {
  const element = make("span", "ft-icon", name);
  element.ariaHidden = "true";
  return element;
}

// A function from a palette name (or "#rrggbb") to the colour that it has in the current theme.
export function palette(host) {
  const known = new Map();
  return (name) => {
    if (name.startsWith("#")) return name;
    if (!known.has(name)) {
      const probe = host.appendChild(make("span"));
      probe.style.color = `var(--ft-${name})`;
      known.set(name, getComputedStyle(probe).color);
      probe.remove();
    }
    return known.get(name);
  };
}

const scripts = new Map();

// Loads a library that is not a module, once, and gives the global `name` as that library left it.
export function library(path, name) {
  if (!scripts.has(path)) {
    const script = Object.assign(make("script"), { src: new URL(path, import.meta.url) });
    const loaded = new Promise((resolve, reject) => {
      Object.assign(script, { onload: () => resolve(window[name]), onerror: reject });
    });
    document.head.append(script);
    scripts.set(path, loaded);
  }
  return scripts.get(path);
}
