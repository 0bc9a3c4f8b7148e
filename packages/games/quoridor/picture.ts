export { default } from '../walle/picture.ts';
