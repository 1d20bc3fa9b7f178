/** Ends the words for a warning, which stops a program only under the course's flags. */
export const STRICT = 'This course treats that as an error.';
