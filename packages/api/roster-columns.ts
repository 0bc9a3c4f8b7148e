// These stand apart from the schemas, which the site does not load.

/** What a roster's column can be taken for. `name` is a student's whole name, or their last name beside `firstName`. */
export const COLUMN_ROLES = ['team', 'number', 'name', 'firstName', 'email', 'id', 'class'] as const;
export type ColumnRole = (typeof COLUMN_ROLES)[number];

/** In place of a header's text, it says that no column has that role. */
export const NO_COLUMN = '-';
