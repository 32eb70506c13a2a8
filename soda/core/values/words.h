/* Turns a slot's text into words with meanings, and reads through them. The grammar never sees a spelling. */
#ifndef SODA_RESOLVE_WORDS_H
#define SODA_RESOLVE_WORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a word can mean, with what its value then holds. english.h has examples of each. */
typedef enum {
  W_CARDINAL,      /* 0 to 19, and the tens */
  W_ORDINAL,       /* likewise */
  W_SCALE,         /* the power of ten */
  W_ORDINAL_SCALE, /* likewise */
  W_MULTIPLE,      /* the factor */
  W_FRACTION,      /* the denominator */
  W_FRACTION_SIGN, /* 16 * numerator + denominator */
  W_A,
  W_COUPLE,
  W_OH,
  W_POINT,
  W_ORDINAL_SUFFIX,
  W_MINUS,
  W_BELOW_ZERO,
  W_NUMBER_LABEL,
  W_COUNTED,
  W_PERCENT,
  W_FULL,
  W_UNIT,  /* a soda_unit; one of it needs no number */
  W_UNITS, /* a soda_unit; a plural or an abbreviation */
  W_MORE,
  W_NOON, /* the hour: 12 or 24 */
  W_OCLOCK,
  W_HALF_OF_DAY, /* its first hour */
  W_PART_OF_DAY, /* its first hour; see soda_read_clock */
  W_PAST,
  W_TO,
  W_NOW,
  W_DAY,      /* days from yesterday */
  W_WEEKDAY,  /* 0 is Monday */
  W_MONTH,    /* 1 is January */
  W_HOLIDAY,  /* 32 * month + day */
  W_RELATIVE, /* a soda_relative */
  W_WEEKEND,
  W_AFTER_NEXT,
  W_IN,
  W_LATER,
  W_AGO,
  W_FROM,
  W_AFTER,
  W_BEFORE,
  W_POSSESSIVE,
  W_AND,
  W_OF,
  W_THE,
  W_AT,
  W_FILLER,  /* changes nothing before a value, or between a day and a time */
  W_LEAD,    /* changes nothing at the start, but makes a range further on */
  W_TRAILER, /* changes nothing at the end */
  W_DOT,
  W_COMMA,
  W_COLON,
  W_SLASH,
  W_DASH,
  W_NO_MARK /* no word has this meaning */
} soda_meaning;

typedef enum { U_SECOND, U_MINUTE, U_HOUR, U_DAY, U_WEEK, U_FORTNIGHT, U_MONTH, U_YEAR } soda_unit;
typedef enum { R_LAST, R_THIS, R_NEXT, R_COMING, R_PAST } soda_relative;

/* The longest number below 10^15 takes 34 words. The limit bounds both the stack and the time. */
#define SODA_MAX_VALUE_WORDS 48
#define SODA_MAX_MEANINGS 3

typedef struct {
  uint64_t number;                    /* of a run of digits */
  uint8_t digits;                     /* the length of that run; 0 for any other word */
  bool touches;                       /* no space comes before it */
  uint8_t entries[SODA_MAX_MEANINGS]; /* rows of the language's table, counted from 1 */
} soda_value_word;

/* A function that reads gives false if the words are not of its form. Unless it says so, it has then not moved. */
typedef struct {
  const soda_value_word *at, *end;
  int value; /* of the meaning that was last found */
} soda_reader;

/* Gives the number of words, or 0 if one is unknown or there are too many. */
size_t soda_value_words(const char *text, size_t length, soda_value_word words[SODA_MAX_VALUE_WORDS]);

/* The value that `word` has in that meaning, or -1. */
int soda_word_means(const soda_value_word *word, soda_meaning meaning);

bool soda_sees(soda_reader *reader, soda_meaning meaning);
bool soda_takes(soda_reader *reader, soda_meaning meaning);
bool soda_takes_value(soda_reader *reader, soda_meaning meaning, int value);
bool soda_takes_unit(soda_reader *reader);
/* Takes a run of `least` to `most` digits, at most 9, into `value`. */
bool soda_takes_digits(soda_reader *reader, int least, int most);
/* The length of the run of digits after `mark`, where no space is on either side of it; else 0. */
int soda_sees_marked_digits(const soda_reader *reader, soda_meaning mark);

static inline bool soda_at_end(const soda_reader *reader) { return reader->at == reader->end; }

/* For `return soda_back_to(reader, start)`. */
static inline bool soda_back_to(soda_reader *reader, const soda_value_word *start) {
  reader->at = start;
  return false;
}

#endif
