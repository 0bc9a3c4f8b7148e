// The limited program that reads a roster's file.
import { serveOrganizers } from '../http/apart.ts';
import { parseRoster } from './rows.ts';

serveOrganizers('roster', parseRoster);
