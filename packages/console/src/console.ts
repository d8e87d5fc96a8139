import path from 'node:path';

import { consoleApi } from './api/api';
import type { Backend } from './api/backend';
import { Jobs, type Job } from './jobs/jobs';
import { readPageFiles } from './server/page-files';
import { startServer, type ConsoleServer } from './server/server';

export interface ConsoleOptions {
  backend: Backend;
  /** Default: a free one. */
  port?: number;
  readOnly?: boolean;
  onJobEnd?(job: Job): void;
  /** Default: beside this file, as it is in the built package. */
  pageFolder?: string;
}

export async function startConsole(options: ConsoleOptions): Promise<ConsoleServer> {
  const {
    backend,
    port = 0,
    readOnly = false,
    pageFolder = path.join(__dirname, 'console-page'),
  } = options;
  const jobs = new Jobs(options.onJobEnd);
  const api = consoleApi(backend, jobs, readOnly);
  const server = await startServer({ api, files: await readPageFiles(pageFolder), port, readOnly });
  return {
    ...server,
    async close() {
      await jobs.close();
      await server.close();
    },
  };
}
