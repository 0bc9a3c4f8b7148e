export const TOO_COMPLEX =
  'This file is too hard to compile. Look for brackets or expressions nested thousands deep, or one enormous expression.';
