// Firefox 115 has no `:root:has(.ceremony)`, so the styles use this class instead.
const ceremonies: HTMLCollection = document.getElementsByClassName('ceremony');

new MutationObserver(() => {
  document.documentElement.classList.toggle('has-ceremony', ceremonies.length > 0);
}).observe(document.body, { childList: true, subtree: true });
