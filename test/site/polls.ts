/** Makes the slow polls of this person's pages ten times as frequent. A page that does not poll still fails its test. */
export async function hurry(page) {
  await page.context().addInitScript(() => {
    const { setInterval } = window;
    window.setInterval = (act, ms) => setInterval(act, ms >= 5000 ? ms / 10 : ms);
  });
  await page.reload();
  return page;
}
