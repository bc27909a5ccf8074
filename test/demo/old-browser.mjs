/** Runs in the page, and takes away what the oldest browsers of .browserslistrc lack. */
export function becomeOldBrowser() {
  const { prototype } = Element;
  for (const name of Object.keys(prototype))
    if (/^(aria[A-Z]|checkVisibility|currentCSSZoom)/.test(name)) delete prototype[name];
  delete URLSearchParams.prototype.size;
  delete window.ImageDecoder;
  delete window.VideoEncoder;
  const { canPlayType } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.canPlayType = function (type) {
    return type.includes('webm') ? '' : canPlayType.call(this, type);
  };
}
