// Inlined as a classic script, in syntax that old browsers parse. Each feature is the last that one engine gained.
{
  const isSupported =
    "CompressionStream" in window && // Safari 16.4
    CSS.supports("color", "color-mix(in srgb, red, blue)") && // Chrome 111
    CSS.supports("selector(:has(a))"); // Firefox 121
  const warning = document.getElementById("gm-browser-warning");
  if (warning) warning.hidden = isSupported;
}
