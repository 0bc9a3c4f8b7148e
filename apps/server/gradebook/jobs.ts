// The limited program that fills in a gradebook's file.
import { serveOrganizers } from '../http/apart.ts';
import { fillGradebook } from './fill.ts';

serveOrganizers('gradebook', fillGradebook);
