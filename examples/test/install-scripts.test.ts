import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

// pnpm refuses to install a package that has such a script, and npm warns of it.
const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall'];

const root = path.join(__dirname, '../../package.json');
const read = (manifest) => JSON.parse(readFileSync(manifest, 'utf8'));

/** The package.json files of holdfast and of all that is installed with it. */
function runtimeManifests() {
  const manifests = new Set([root]);
  for (const manifest of manifests) {
    const { dependencies, optionalDependencies } = read(manifest);
    for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const folders = createRequire(manifest).resolve.paths(`${name}/package.json`);
      const files = folders.map((folder) => path.join(folder, name, 'package.json'));
      const found = files.find((file) => existsSync(file));
      if (found) manifests.add(realpathSync(found));
    }
  }
  return [...manifests];
}

const runsOnInstall = (manifest) =>
  INSTALL_SCRIPTS.some((name) => read(manifest).scripts?.[name]) ||
  existsSync(path.join(manifest, '../binding.gyp'));

test('installing holdfast runs no script', () => {
  const manifests = runtimeManifests();
  expect(manifests.map((manifest) => read(manifest).name)).toContain('rhea-promise');
  expect(manifests.filter(runsOnInstall)).toEqual([]);
  // npm warns of this one too, although it does not run it for a tarball.
  expect(read(root).scripts.prepare).toBeUndefined();
});
