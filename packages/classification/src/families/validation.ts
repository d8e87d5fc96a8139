import type { Family } from '../family';

/** The data may be the answer to a call that worked, so the call is not known to have had no effect. */
export const validation: Family = {
  keyOf: (error) => (error.ajv === true ? 'ValidationError' : error.name),
  // ValidationError is the name that Joi, Yup and Mongoose use.
  rules: {
    fatal: ['ZodError', '$ZodError', 'ValiError', 'ValidationError', 'SequelizeValidationError'],
  },
};
