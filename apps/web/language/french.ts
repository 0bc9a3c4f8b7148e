// It must import no code: the site's first script waits for this one, so the two would wait for each other.
export { default as messages } from '#api/messages/fr.json';
export { default as judge } from '#sandbox/fr.json';
export { default as retired } from '#sandbox/retired.fr.json';
export { default as pages } from './fr.json';
