import { expect, test } from 'vitest';
import { makeScrubber } from './scrub.ts';

const scrub = await makeScrubber([
  "Zéphyr O'Quill",
  'Søren Łoß-Œil',
  'Yarrow Quince',
  'Quince Vetch',
  'yq+lab@x.org',
  '李 雷',
  '7',
  '',
]);

test.each([
  'ZEPHYR O’QUILL',
  'Oʼquill, Zephyr',
  'zephyr_oquill',
  'ZéphyrOQuill'.normalize('NFD'),
  'Zephyr O`Quill',
  'soren loss oeil',
  'quince.yarrow',
  'Yarrow Quince Vetch',
  'YQ+lab@x.org',
  '李雷',
])('%s is erased', (spelling) => {
  expect(scrub(`Ask (${spelling}), please.`)).toBe('Ask (…), please.');
});

test.each(['Yarrow', 'Yarrow Quinces', 'Yarrow\nQuince', 'Team 7', ''])('%j is left as it is', (text) => {
  expect(scrub(text)).toBe(text);
});
