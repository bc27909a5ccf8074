// A throw-away WordPress from Debian's packages. PHP listens on loopback, and MariaDB on a socket of its own.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { preview } from 'vite';
import { execute, temporaryFolder } from '../package/install.mjs';

/** `WORDPRESS_DIR` names another copy, such as the unpacked packages of a later Debian. */
const WORDPRESS = process.env.WORDPRESS_DIR ?? '/usr/share/wordpress';
const MARIADB = '/usr/sbin/mariadbd';
const HELPER = fileURLToPath(new URL('site.php', import.meta.url));
const PACKAGES = 'wordpress wordpress-theme-twentytwentythree php-cli php-mysql php-gd mariadb-server';

function requirePackages() {
  const modules = spawnSync('php', ['-m'], { encoding: 'utf8' }).stdout ?? '';
  const hasFiles = [MARIADB, join(WORDPRESS, 'wp-content/themes/twentytwentythree')].every(existsSync);
  if (hasFiles && /^mysqli$/m.test(modules) && /^gd$/m.test(modules)) return;
  console.error(
    `This test needs WordPress. On Debian 12:\n  sudo apt-get install --no-install-recommends ${PACKAGES}`,
  );
  process.exit(1);
}

/** Resolves, with the match, when the server logs that it is ready. */
function startServer(command, args, readyPattern) {
  const server = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  // Its data is thrown away, and must not be written to while the folder is removed.
  process.prependListener('exit', () => server.kill('SIGKILL'));
  return new Promise((resolve, reject) => {
    let log = '';
    server.on('exit', () => reject(new Error(`${command} stopped:\n${log}`)));
    server.stderr.on('data', (text) => {
      const match = readyPattern.exec((log += text));
      if (!match) return;
      server.unref();
      server.stderr.unref();
      resolve(match);
    });
  });
}

/** Installs WordPress, with the users `admin` and `author`, and then the plugin from its zip. */
export async function startSite(zip) {
  requirePackages();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  const folder = temporaryFolder();
  const [root, socket, logFile] = ['site', 'mariadb.sock', 'php.log'].map((name) => join(folder, name));
  // Debian links some files to other packages, by relative paths.
  execute(folder, 'cp', '--recursive', '--dereference', WORDPRESS, root);

  const database = ['--no-defaults', `--datadir=${join(folder, 'data')}`, `--user=${userInfo().username}`];
  execute(folder, 'mariadb-install-db', ...database, '--auth-root-authentication-method=normal');
  await startServer(
    MARIADB,
    [...database, `--socket=${socket}`, '--skip-networking'],
    /ready for connections/,
  );
  execute(
    folder,
    'mariadb-admin',
    '--no-defaults',
    `--socket=${socket}`,
    '--user=root',
    'create',
    'wordpress',
  );
  const [url] = await startServer(
    'php',
    ['-q', '-S', '127.0.0.1:0', '-t', root],
    /http:\/\/127\.0\.0\.1:\d+/,
  );

  const constants = {
    DB_NAME: 'wordpress',
    DB_USER: 'root',
    DB_PASSWORD: '',
    DB_HOST: `localhost:${socket}`,
    DB_CHARSET: 'utf8mb4',
    WP_HOME: url,
    WP_SITEURL: url,
    WP_DEBUG: true,
    WP_DEBUG_DISPLAY: false,
    WP_DEBUG_LOG: logFile,
    DISABLE_WP_CRON: true,
    WP_DISABLE_FATAL_ERROR_HANDLER: true,
    FS_METHOD: 'direct',
  };
  const defines = Object.entries(constants).map(
    ([name, value]) => `define('${name}', ${JSON.stringify(value)});`,
  );
  writeFileSync(logFile, '');
  writeFileSync(
    join(root, 'wp-config.php'),
    `<?php ${defines.join('\n')} $table_prefix = 'wp_'; require_once ABSPATH . 'wp-settings.php';`,
  );
  cpSync(new URL('offline.php', import.meta.url), join(root, 'wp-content/mu-plugins/offline.php'));

  /** Runs one of the tasks in site.php. */
  const ask = (task, ...args) => execute(root, 'php', HELPER, task, ...args);
  const password = randomUUID();
  ask('install', password);
  ask('activate', zip);
  /** Adds a static file to the site, as a cache would. */
  const put = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  /** Serves the site's files from another origin, without CORS. */
  const serveAsCdn = async () => {
    const server = await preview({
      configFile: false,
      build: { outDir: root },
      preview: { host: '127.0.0.1', port: 0, cors: false },
    });
    return { url: server.resolvedUrls.local[0], close: () => server.close() };
  };
  return { url, password, logFile, ask, put, serveAsCdn };
}
