// The server refuses a file that is too large before it has arrived, which a browser may show as a lost connection.

document.addEventListener('change', ({ target }) => {
  const { maxBytes, tooLarge } = target.dataset;
  if (!maxBytes) return;
  target.setCustomValidity(target.files[0]?.size > Number(maxBytes) ? tooLarge : '');
  target.reportValidity();
});
