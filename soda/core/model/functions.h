/* The functions that a model's intents stand for: what a call must hold to be valid. */
#ifndef SODA_FUNCTIONS_H
#define SODA_FUNCTIONS_H

#include "synonyms.h"

/* What an argument is made of. soda/runtime/functions.py counts them alike. */
typedef enum {
  SODA_FORM_UNDECLARED, /* an intent that is no function, or one of its slots */
  SODA_FORM_OBJECT,
  SODA_FORM_BOOLEAN,
  SODA_FORM_STRING,
  SODA_FORM_DATE,
  SODA_FORM_TIME,
  SODA_FORM_DATE_TIME,
  SODA_FORM_DURATION,
  SODA_FORM_NUMBER,
  SODA_FORM_INTEGER,
} soda_form;

enum {
  SODA_IS_REQUIRED = 1,
  SODA_IS_NULL_IF_UNSAID = 2,
  SODA_IS_LIST = 4,
  SODA_MAY_REPEAT = 8, /* a list that may hold a value twice */
  SODA_HAS_CHOICES = 16,
};

typedef struct {
  uint32_t name; /* among the model's strings: that of its slot, such as "address.city" */
  uint32_t key;  /* and that in its object, such as "city" */
  uint8_t form, flags;
  uint16_t family;       /* of its slots */
  uint16_t fewest, most; /* values; for an object, `most` is the count of its members */
  uint32_t detail;       /* an object's first member; the milliseconds in the unit of a number that counts time, or 0 */
  uint32_t limits[2][2]; /* the least and the greatest number or length: low half, then high, of a soda_rank_of */
} soda_parameter;

typedef struct {
  /* The first of these are the intents, each as the object that holds its parameters. NULL if none is a function. */
  const soda_parameter *parameters;
  /* The members of enums, with the parameter as owner. A number's key is its soda_rank_of. */
  soda_synonyms choices;
} soda_functions;

/* A double's bits, turned so that they are in the order of the numbers. Small processors cannot compare doubles. */
static inline uint64_t soda_rank_of(double number) {
  uint64_t bits, sign = UINT64_C(1) << 63;
  SODA_COPY(&bits, &number, sizeof bits);
  return bits & sign ? 0 - bits : bits | sign;
}

#endif
