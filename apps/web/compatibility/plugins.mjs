// What the site's build adds to Vite for the sake of older browsers.
import * as esbuild from 'esbuild';

/**
 * Writes the palette's colours into each color-mix(), which Chrome 109 and Safari 16.0 lack.
 * Vite's minifier can then work the mix out, for the light theme and for the dark one.
 * @param {string} paletteCss The text of base.css.
 * @returns {import('vite').Plugin}
 */
export function mixColors(paletteCss) {
  const declarations = paletteCss.matchAll(/(--[\w-]+): ((?:#|light-dark)[^;]+);/g);
  const palette = new Map([...declarations].map(([, name, color]) => [name, color]));
  return {
    name: 'mix-colors',
    transform(css, file) {
      if (!file.endsWith('.css')) return null;
      return css.replace(/color-mix\(in [^;}]+/g, (mix) =>
        mix.replace(
          /var\((--[\w-]+)\)/g,
          (_variable, name) =>
            palette.get(name) ?? this.error(`${mix} uses ${name}, which is not a colour in base.css.`),
        ),
      );
    },
  };
}

/**
 * Bundles `entry` as a classic script that runs before the site's modules. An import would not do:
 * the bundler runs shared chunks before the first line of the main one.
 * @param {string} entry
 * @param {string[]} target
 * @param {(result: { metafile: esbuild.Metafile }) => void} onBundled
 * @returns {import('vite').Plugin}
 */
export function classicScript(entry, target, onBundled) {
  const name = entry.replace(/^.*\//, '').replace(/\.ts$/, '.js');
  let src = '';
  return {
    name: `classic-script:${name}`,
    async buildStart() {
      const { outputFiles, metafile } = await esbuild.build({
        entryPoints: [entry],
        target,
        bundle: true,
        minify: true,
        write: false,
        metafile: true,
      });
      onBundled({ metafile });
      src = `/${this.getFileName(this.emitFile({ type: 'asset', name, source: outputFiles[0].text }))}`;
    },
    // A module waits for the whole document, so a script at the end of the body still runs first.
    transformIndexHtml: () => [{ tag: 'script', attrs: { src }, injectTo: 'body' }],
  };
}
