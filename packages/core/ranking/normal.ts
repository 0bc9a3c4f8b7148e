/** A normal variable lies within this many standard deviations of its mean 19 times in 20. */
export const Z_95 = 1.959963984540054;
