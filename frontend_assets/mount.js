// The one Streamlit component. It hands each element to the script that draws it.
// A script's default export takes the element and a `pick` callback, and returns { draw(data), dispose() }.

const mounted = new WeakMap();

export default async function ({ parentElement, data: [script, json], setTriggerValue }) {
  const { default: create } = await import(new URL(`/assets/${script}.js`, location.href).href);
  if (!mounted.has(parentElement)) {
    const element = parentElement.appendChild(document.createElement("div"));
    const entry = { element };
    entry.view = create(element, (id) => entry.trigger("pick", id));
    mounted.set(parentElement, entry);
  }
  const entry = mounted.get(parentElement);
  entry.trigger = setTriggerValue;
  const theme = getComputedStyle(entry.element).getPropertyValue("--st-background-color");
  if (entry.json !== json || entry.theme !== theme) {
    Object.assign(entry, { json, theme });
    await entry.view.draw(JSON.parse(json));
  }
  // Streamlit also cleans up after a call that a newer one overtook, while the element is still in use.
  return () => !parentElement.isConnected && mounted.delete(parentElement) && entry.view.dispose();
}
