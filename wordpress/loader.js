// Adds the element's module to the page. WordPress enqueues this classic script in place of the module, because
// optimisers merge whatever is enqueued, and a module would be a syntax error in their bundle.
(function () {
  const ownUrl = document.currentScript && document.currentScript.src;

  function addModule(url, onFailure) {
    const script = document.createElement('script');
    script.type = 'module';
    script.onerror = onFailure;
    script.src = url;
    document.head.appendChild(script);
  }

  // A merged script has another address, so the page names the module. The block editor's pages don't.
  function findLink() {
    return document.getElementById('pixel-blocks-module');
  }

  function load() {
    const link = findLink();
    const url = link ? new URL(link.href) : new URL('pixel-blocks/pixel-blocks.js', ownUrl);
    if (!link) url.search = new URL(ownUrl).search;
    addModule(url, function () {
      // A module needs CORS, which a CDN may lack. The site itself has the file too.
      if (url.origin !== location.origin) addModule(url.pathname + url.search, null);
    });
  }

  if (findLink() || document.readyState !== 'loading') load();
  else document.addEventListener('DOMContentLoaded', load);
})();
