// The package as users get it: packed, and installed by npm into an empty folder.
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository, run, temporaryFolder } from '../support/project.js';

/** Installs what `specifier` names into the empty `folder`, and then adds the files of project/. */
export async function install(folder, specifier, options) {
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  await run(folder, 'npm', ['install', '--no-audit', '--no-fund', '--no-update-notifier', specifier], options);
  cpSync(join(repository, 'tests', 'package', 'project'), folder, { recursive: true });
}

/** `{folder, tarball, files}`, where `files` lists the tarball. All are ready before the calling file's tests. */
export function packedProject() {
  const packs = temporaryFolder();
  const project = { folder: temporaryFolder() };
  beforeAll(async () => {
    const flags = ['--json', '--ignore-scripts', '--no-update-notifier', '--pack-destination', packs];
    const [{ filename, files }] = JSON.parse(await run(repository, 'npm', ['pack', ...flags]));
    project.tarball = join(packs, filename);
    project.files = files.map(({ path }) => path);
    await install(project.folder, project.tarball);
  });
  return project;
}

/** The path of a dev dependency's command. */
export const tool = (name) => join(repository, 'node_modules', '.bin', name);
