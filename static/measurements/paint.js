// Gives a figure's traces the stylesheet's current colours.

/** Through an element, as Plotly cannot read the system colours of a forced scheme. @param {string} token */
export function colour(token) {
  const probe = document.body.appendChild(document.createElement("i"));
  Object.assign(probe.style, { forcedColorAdjust: "none", color: `var(${token})` });
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/** @param {any} trace */
export function painted(trace) {
  const color = colour(trace.meta);
  const marker = { ...trace.marker, color, line: { ...trace.marker?.line, color: colour("--paper") } };
  return { ...trace, marker, line: { ...trace.line, color }, textfont: { color } };
}
