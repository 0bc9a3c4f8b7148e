#!/usr/bin/env node
// Plain JavaScript for any Node from 18: it finds Node 24, installs and builds if due, then runs.
import { launch } from './launcher/launch.mjs';

await launch({ tools: false }, () => import(new URL('../dist/cli/main.js', import.meta.url).href));
