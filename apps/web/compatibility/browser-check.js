// Tells an older browser that it is too old. This is ES5 and imports nothing, so that it runs
// where the rest of the site cannot even be parsed.

// toSorted came with Safari 16, Firefox 115 and Chrome 110. The CSS property came with Chrome 109.
var isSupported = 'toSorted' in Array.prototype || 'hyphenateLimitChars' in document.body.style;

function warn() {
  var isFrench = /^fr/.test(localStorage.getItem('language') || navigator.language);
  var notice = document.createElement('p');
  notice.className = 'notice bad';
  notice.setAttribute('role', 'alert');
  notice.lang = isFrench ? 'fr' : 'en';
  notice.textContent = isFrench
    ? 'Ce navigateur est trop ancien pour ce site. Utilisez au moins Safari 16 (iOS 16), Firefox 115 ou Chrome 109.'
    : 'This browser is too old for this site. Use at least Safari 16 (iOS 16), Firefox 115 or Chrome 109.';
  document.body.insertBefore(notice, document.body.firstChild);
}

if (!isSupported) warn();
