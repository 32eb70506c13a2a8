/* Numbers to and from decimal text, exactly.
 *
 * It works on the bits of floats, and divides no integers, because small processors would need a library for both. */
#ifndef SODA_DECIMAL_H
#define SODA_DECIMAL_H

#include "buffer.h"

void soda_append_integer(soda_buffer *buffer, int64_t number);

/* The fewest digits that read back as this double, in the form of Python's repr. It must be finite. */
void soda_append_double(soda_buffer *buffer, double number);

/* The same for the double that equals this float, which is what Python, JavaScript and Dart hold it in. */
void soda_append_float(soda_buffer *buffer, float number);

/* Whether a double is a whole number that fits 63 bits, and if so which. */
int soda_is_whole(double number, int64_t *whole);

/* The float nearest to a number in JSON's form. Gives 0 if `text` is no such number. */
int soda_read_float(soda_string text, float *number);

#endif
