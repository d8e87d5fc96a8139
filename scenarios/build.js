// The product stays outside the bundles: a play loads whichever built copy it is given.
require('esbuild').buildSync({
  absWorkingDir: __dirname,
  entryPoints: ['src/main.ts', 'src/player.ts'],
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
});
