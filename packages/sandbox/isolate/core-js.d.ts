// The package has no types. Its functions are only handed on to strategies.
declare module 'core-js-pure/*';
