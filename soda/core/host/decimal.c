#include "decimal.h"

/* IEEE 754. A normal number is (1 << FRACTION_BITS | fraction) * 2 ^ (exponent field - BIAS - FRACTION_BITS). */
enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023, FLOAT_FRACTION_BITS = 23, FLOAT_BIAS = 127 };

/* mantissa * 2 ^ exponent, as a double holds it. */
typedef struct {
  int is_negative;
  uint64_t mantissa;
  int exponent;
} binary_number;

static binary_number split_double(double number) {
  uint64_t bits;
  SODA_COPY(&bits, &number, sizeof bits);
  uint64_t leading_one = (uint64_t)1 << DOUBLE_FRACTION_BITS;
  uint64_t fraction = bits & (leading_one - 1);
  int field = (int)(bits >> DOUBLE_FRACTION_BITS & 0x7FF);
  int exponent = (field ? field : 1) - DOUBLE_BIAS - DOUBLE_FRACTION_BITS;
  return (binary_number){(int)(bits >> 63), field ? leading_one | fraction : fraction, exponent};
}

int soda_is_whole(double number, int64_t *whole) {
  binary_number split = split_double(number);
  uint64_t magnitude = split.mantissa;
  if (magnitude) {
    if (split.exponent < -DOUBLE_FRACTION_BITS || split.exponent + DOUBLE_FRACTION_BITS >= 63) return 0;
    magnitude = split.exponent < 0 ? magnitude >> -split.exponent : magnitude << split.exponent;
    if (split.exponent < 0 && magnitude << -split.exponent != split.mantissa) return 0;
  }
  *whole = split.is_negative ? -(int64_t)magnitude : (int64_t)magnitude;
  return 1;
}

SODA_BEGIN_SMALL

/* ---- Natural numbers of many words ---- */

/* A double's range, scaled to whole numbers, takes under 1,150 bits. */
enum { BIG_WORDS = 40 };

typedef struct {
  size_t count;              /* of words in use; the last is not 0 */
  uint32_t words[BIG_WORDS]; /* lowest first */
} big_number;

static void big_set(big_number *big, uint64_t value) {
  for (big->count = 0; value; value >>= 32)
    big->words[big->count++] = (uint32_t)value;
}

static void big_multiply_add(big_number *big, uint32_t factor, uint32_t addend) {
  uint64_t carry = addend;
  SODA_COMPACT
  for (size_t i = 0; i < big->count; i++) {
    carry += (uint64_t)big->words[i] * factor;
    big->words[i] = (uint32_t)carry;
    carry >>= 32;
  }
  if (carry) big->words[big->count++] = (uint32_t)carry;
}

static void big_shift_left(big_number *big, int bits) {
  for (; bits > 0; bits -= 31)
    big_multiply_add(big, (uint32_t)1 << (bits < 31 ? bits : 31), 0);
}

static uint32_t big_word(const big_number *big, size_t index) { return index < big->count ? big->words[index] : 0; }

/* The sign of a + b - c. */
static int big_compare_sum(const big_number *a, const big_number *b, const big_number *c) {
  int64_t carry = 0;
  uint32_t any_bit = 0;
  SODA_COMPACT
  for (size_t i = 0; i < a->count || i < b->count || i < c->count; i++) {
    carry += (int64_t)big_word(a, i) + big_word(b, i) - big_word(c, i);
    any_bit |= (uint32_t)carry;
    carry = carry < 0 ? -1 : carry >> 32;
  }
  return carry ? (int)carry : any_bit != 0;
}

/* The sign of a - b. */
static int big_compare(const big_number *a, const big_number *b) {
  if (a->count != b->count) return a->count < b->count ? -1 : 1;
  for (size_t i = a->count; i-- > 0;)
    if (a->words[i] != b->words[i]) return a->words[i] < b->words[i] ? -1 : 1;
  return 0;
}

/* Leaves the remainder in `big`, and gives the quotient, which must be small. */
static uint32_t big_divide(big_number *big, const big_number *divisor) {
  uint32_t quotient = 0;
  for (; big_compare(big, divisor) >= 0; quotient++) {
    uint64_t borrow = 0;
    SODA_COMPACT
    for (size_t i = 0; i < big->count; i++) {
      uint64_t difference = (uint64_t)big->words[i] - big_word(divisor, i) - borrow;
      big->words[i] = (uint32_t)difference;
      borrow = difference >> 63;
    }
    while (big->count && !big->words[big->count - 1])
      big->count--;
  }
  return quotient;
}

/* ---- Writing ---- */

void soda_append_integer(soda_buffer *buffer, int64_t number) {
  uint64_t left = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
  uint64_t powers[20] = {1}; /* of ten; the last is past any int64_t */
  size_t top = 0;
  while ((powers[top + 1] = powers[top] * 10) <= left)
    top++;
  if (number < 0) soda_append_byte(buffer, '-');
  do {
    /* Volatile, or a compiler sees the loop for the division that it is. */
    volatile char digit = '0';
    for (; left >= powers[top]; left -= powers[top])
      digit++;
    soda_append_byte(buffer, digit);
  } while (top--);
}

/* 0.digits * 10 ^ point */
typedef struct {
  char digits[18]; /* no double needs more than 17 */
  int count;
  int point;
} decimal_number;

static binary_number split_float(float number) {
  uint32_t bits;
  SODA_COPY(&bits, &number, sizeof bits);
  uint32_t leading_one = (uint32_t)1 << FLOAT_FRACTION_BITS;
  uint32_t fraction = bits & (leading_one - 1);
  int field = (int)(bits >> FLOAT_FRACTION_BITS & 0xFF);
  int exponent = (field ? field : 1) - FLOAT_BIAS - FLOAT_FRACTION_BITS;
  binary_number split = {(int)(bits >> 31), field ? leading_one | fraction : fraction, exponent};
  for (; split.mantissa && !(split.mantissa >> DOUBLE_FRACTION_BITS); split.exponent--)
    split.mantissa <<= 1;
  return split;
}

/* The free-format method of Burger and Dybvig, "Printing Floating-Point Numbers Quickly and Accurately" (1996).
 * The number is rest / unit. Anything less than `below` under it or `above` over it, in those units, reads back as it.
 */
static decimal_number shortest_digits(binary_number number) {
  int least_exponent = 1 - DOUBLE_BIAS - DOUBLE_FRACTION_BITS;
  /* Under a power of two, doubles lie twice as close. */
  int is_lopsided = number.mantissa == (uint64_t)1 << DOUBLE_FRACTION_BITS && number.exponent > least_exponent;
  /* Reading rounds a tie to the even mantissa, so that one owns its two boundaries. */
  int owns_ties = !(number.mantissa & 1);

  big_number rest, unit, below, above;
  big_set(&rest, 4 * number.mantissa);
  big_set(&unit, 4);
  big_set(&below, is_lopsided ? 1 : 2);
  big_set(&above, 2);
  big_shift_left(&rest, number.exponent);
  big_shift_left(&below, number.exponent);
  big_shift_left(&above, number.exponent);
  big_shift_left(&unit, -number.exponent);

  decimal_number decimal = {{0}, 0, 0};
  for (; big_compare_sum(&rest, &above, &unit) + owns_ties > 0; decimal.point++)
    big_multiply_add(&unit, 10, 0);
  for (;;) {
    big_multiply_add(&rest, 10, 0);
    big_multiply_add(&below, 10, 0);
    big_multiply_add(&above, 10, 0);
    uint32_t digit = big_divide(&rest, &unit);
    int may_round_down = big_compare(&rest, &below) - owns_ties < 0;
    int may_round_up = big_compare_sum(&rest, &above, &unit) + owns_ties > 0;
    if (may_round_up && (!may_round_down || big_compare_sum(&rest, &rest, &unit) + (int)(digit & 1) > 0)) digit++;
    if (digit || decimal.count) {
      decimal.digits[decimal.count++] = (char)('0' + digit);
    } else {
      decimal.point--;
    }
    if (may_round_down || may_round_up) return decimal;
  }
}

/* As in 1.5e-07. */
static void append_scientific(soda_buffer *buffer, const decimal_number *decimal) {
  for (int i = 0; i < decimal->count; i++) {
    if (i == 1) soda_append_byte(buffer, '.');
    soda_append_byte(buffer, decimal->digits[i]);
  }
  int exponent = decimal->point - 1;
  int magnitude = exponent < 0 ? -exponent : exponent;
  soda_append_literal(buffer, exponent < 0 ? "e-" : "e+");
  if (magnitude < 10) soda_append_byte(buffer, '0');
  soda_append_integer(buffer, magnitude);
}

/* With a digit on each side of the point. */
static void append_positional(soda_buffer *buffer, const decimal_number *decimal) {
  int first = decimal->point > 0 ? 0 : decimal->point - 1;
  for (int i = first; i < decimal->count || i <= decimal->point; i++) {
    if (i == decimal->point) soda_append_byte(buffer, '.');
    soda_append_byte(buffer, i >= 0 && i < decimal->count ? decimal->digits[i] : '0');
  }
}

static void append_binary(soda_buffer *buffer, binary_number number) {
  decimal_number decimal = number.mantissa ? shortest_digits(number) : (decimal_number){{0}, 0, 0};
  if (number.is_negative) soda_append_byte(buffer, '-');
  /* Python changes form below 1e-4, and at 1e16. */
  if (decimal.point <= -4 || decimal.point > 16) {
    append_scientific(buffer, &decimal);
  } else {
    append_positional(buffer, &decimal);
  }
}

void soda_append_double(soda_buffer *buffer, double number) { append_binary(buffer, split_double(number)); }

void soda_append_float(soda_buffer *buffer, float number) { append_binary(buffer, split_float(number)); }

/* ---- Reading ---- */

/* Digits past this many bits are dropped: a float has 24. */
enum { SIGNIFICANT_WORDS = 5 };
/* With so few digits, a number past 10 to this power, or its inverse, is far outside the range of floats. */
enum { LARGEST_POWER = 120 };

/* The float nearest to top / bottom, neither of which is 0. */
static uint32_t float_bits_of(big_number *top, big_number *bottom) {
  /* Brings the quotient to below 2 and, unless the float is subnormal, to at least 1. */
  int field = FLOAT_BIAS;
  for (; big_compare(top, bottom) >= 0; field++)
    big_shift_left(bottom, 1);
  for (; big_compare(top, bottom) < 0 && field > 1; field--)
    big_shift_left(top, 1);
  if (field >= 0xFF) return (uint32_t)0xFF << FLOAT_FRACTION_BITS; /* infinity */

  uint32_t mantissa = 0;
  for (int bit = 0; bit <= FLOAT_FRACTION_BITS; bit++) {
    mantissa = 2 * mantissa + big_divide(top, bottom);
    big_shift_left(top, 1);
  }
  if (big_compare(top, bottom) + (int)(mantissa & 1) > 0) mantissa++; /* a tie goes to the even one */
  /* The mantissa's leading one adds the last 1 to the exponent field. */
  return ((uint32_t)(field - 1) << FLOAT_FRACTION_BITS) + mantissa;
}

static int take_byte(soda_string *text, char byte) {
  if (!text->length || *text->bytes != byte) return 0;
  *text = (soda_string){text->bytes + 1, text->length - 1};
  return 1;
}

/* Gives -1 if no digit is next. */
static int take_digit(soda_string *text) {
  int digit = text->length ? *text->bytes - '0' : -1;
  return digit >= 0 && digit <= 9 && take_byte(text, *text->bytes) ? digit : -1;
}

/* Takes a run of digits into `digits` * 10 ^ `power`. Gives 0 if there are none. */
static int take_digits(soda_string *text, int is_fraction, big_number *digits, int64_t *power) {
  size_t before = text->length;
  for (int digit; (digit = take_digit(text)) >= 0;) {
    int is_kept = digits->count < SIGNIFICANT_WORDS;
    if (is_kept) big_multiply_add(digits, 10, (uint32_t)digit);
    *power += !is_kept - is_fraction;
  }
  return text->length < before;
}

static int take_exponent(soda_string *text, int64_t *power) {
  int sign = take_byte(text, '-') ? -1 : 1;
  if (sign > 0) take_byte(text, '+');
  size_t before = text->length;
  int64_t exponent = 0;
  for (int digit; (digit = take_digit(text)) >= 0;)
    if (exponent < INT32_MAX) exponent = 10 * exponent + digit;
  *power += sign * exponent;
  return text->length < before;
}

int soda_read_float(soda_string text, float *number) {
  big_number top, bottom;
  big_set(&top, 0);
  big_set(&bottom, 1);
  int64_t power = 0;
  uint32_t sign = (uint32_t)take_byte(&text, '-') << 31;
  if (!take_digits(&text, 0, &top, &power)) return 0;
  if (take_byte(&text, '.') && !take_digits(&text, 1, &top, &power)) return 0;
  if ((take_byte(&text, 'e') || take_byte(&text, 'E')) && !take_exponent(&text, &power)) return 0;
  if (text.length) return 0;

  for (int i = 0; i < LARGEST_POWER && i < (power < 0 ? -power : power); i++)
    big_multiply_add(power < 0 ? &bottom : &top, 10, 0);
  uint32_t bits = sign | (top.count ? float_bits_of(&top, &bottom) : 0);
  SODA_COPY(number, &bits, sizeof bits);
  return 1;
}

SODA_END_SMALL
