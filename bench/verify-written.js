// Reads a set's mistakes.txt. bench/verify/first/mistakes.txt gives the form.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';

/** Each mistake, with the text of its process once the mistake is made. */
export function writtenMistakes(folder) {
  if (!existsSync(`${folder}/mistakes.txt`)) return [];
  const [, ...sections] = readFileSync(`${folder}/mistakes.txt`, 'utf8').split(/^= /m);
  return sections.flatMap((section) => {
    const [process] = section.split('\n');
    const text = readFileSync(`${folder}/${process}.yaml`, 'utf8');
    return [...section.matchAll(/^(.+)\n- (.*)\n\+ ?(.*)$/gm)].map(([, harm, ...texts]) => {
      const [from, to] = texts.map((one) => one.replaceAll('\\n', '\n'));
      assert(text.includes(from), `${process} does not hold: ${from}`);
      return { name: `${process} ${harm}`, process, harm, source: text.replace(from, () => to) };
    });
  });
}
