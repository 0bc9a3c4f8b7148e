import { addFrench } from '../language/language.ts';
import french from './fr.json';

addFrench(french);
