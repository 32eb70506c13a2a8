/* What a word can mean. The grammar reads only these, so a language is a table from spellings to meanings.
 *
 * MEANING(name, least, most) gives the range of the value that comes with it. Models store a meaning by its place in
 * this list, so a new one goes at the end. soda/locales/values/ spells the names in lower case. */
#ifndef SODA_MEANINGS_H
#define SODA_MEANINGS_H

/* The value is where a currency's code or a unit's name starts among the language's names. */
#define SODA_A_NAME 32767

/* clang-format off */
#define SODA_MEANINGS(MEANING) \
  /* Numbers */ \
  MEANING(CARDINAL, 0, 999) \
  MEANING(ORDINAL, 0, 999) \
  MEANING(TEN, 0, 0)                  /* 十, which multiplies the digit before it */ \
  MEANING(SCALE, 2, 12)               /* million: the power of ten */ \
  MEANING(ORDINAL_SCALE, 2, 12)       /* millionth */ \
  MEANING(MULTIPLE, 2, 1000)          /* dozen, k: the factor */ \
  MEANING(FRACTION, 2, 10000)         /* half, thirds: the denominator */ \
  MEANING(FRACTION_SIGN, 0x12, 0xFF)  /* ½: 16 * numerator + denominator */ \
  MEANING(FRACTION_SUFFIX, 0, 0)      /* avos, after a denominator */ \
  MEANING(OVER, 0, 0)                 /* between a numerator and its denominator */ \
  MEANING(UNDER, 0, 0)                /* 分の, between a denominator and its numerator */ \
  MEANING(A, 0, 0)                    /* an article that counts as one */ \
  MEANING(COUPLE, 0, 0) \
  MEANING(OH, 0, 0)                   /* a spoken zero digit */ \
  MEANING(POINT, 0, 0) \
  MEANING(EXPONENT, 0, 0)             /* the e of 2e3 */ \
  MEANING(ORDINAL_PREFIX, 0, 0)       /* 第 */ \
  MEANING(ORDINAL_SUFFIX, 0, 0)       /* th */ \
  MEANING(MINUS, 0, 0) \
  MEANING(BELOW_ZERO, 0, 0)           /* after a number */ \
  MEANING(NUMBER_LABEL, 0, 0)         /* level, # */ \
  MEANING(COUNTED, 0, 0)              /* people, stars */ \
  MEANING(CLASSIFIER, 0, 0)           /* 个, between a number and what it counts */ \
  MEANING(PERCENT, 0, 0) \
  MEANING(TENTHS, 0, 0)               /* 割: ten percent */ \
  MEANING(FULL, 0, 0)                 /* a hundred percent */ \
  /* Money and quantities */ \
  MEANING(CURRENCY, 0, SODA_A_NAME) \
  MEANING(SHARED_CURRENCY, 0, 999)    /* $, pesos: the number of a group of currencies that share this word */ \
  MEANING(CURRENCY_IN_GROUP, 0, 999)  /* CAD: that number, for each group that the currency is in */ \
  MEANING(MONEY_SCALE, 2, 12)         /* the m of $5m */ \
  MEANING(MEASURE, 0, SODA_A_NAME) \
  MEANING(DEGREES, 0, 0) \
  MEANING(TEMPERATURE, 0, SODA_A_NAME) /* Celsius, with or without DEGREES */ \
  MEANING(HOURLY_SPEED, 0, 0)         /* 時速, before a distance */ \
  MEANING(SPEED, 0, SODA_A_NAME)      /* the unit that a distance has after that */ \
  MEANING(SUBUNIT, 2, 1000)           /* cents, inches: how many make the larger unit */ \
  MEANING(SUBUNIT_OF, 0, SODA_A_NAME) /* that unit. Without it, any currency */ \
  MEANING(SUBUNIT_ALONE, 0, SODA_A_NAME) /* the currency of "50 cents" */ \
  MEANING(UNSAID_SUBUNIT, 2, 1000)    /* foot: what a bare number after it counts, as in "5 foot 2" */ \
  /* Lengths of time */ \
  MEANING(UNIT, 0, U_DECADE)          /* a soda_unit; one of it needs no number */ \
  MEANING(UNITS, 0, U_DECADE)         /* a plural or an abbreviation */ \
  MEANING(MORE, 0, 0)                 /* extra, whole */ \
  MEANING(IN, 0, 0)                   /* before a distance into the future */ \
  MEANING(LATER, 0, 0)                /* after one */ \
  MEANING(AGO_FIRST, 0, 0)            /* hace, before a distance into the past */ \
  MEANING(AGO, 0, 0)                  /* after one */ \
  MEANING(FOR, 0, 0)                  /* before a length */ \
  MEANING(WITHIN, 0, 0) \
  MEANING(ON, 0, 0)                   /* a week on Friday */ \
  /* Times of day */ \
  MEANING(NOON, 12, 24)               /* the hour: noon or midnight */ \
  MEANING(OCLOCK, 0, 0) \
  MEANING(HALF_OF_DAY, 0, 12)         /* am, pm: its first hour */ \
  MEANING(PART_OF_DAY, 1, 1023)       /* 32 * its first hour + the hour by which it has ended */ \
  MEANING(CLOCK_MINUTES, 1, 59)       /* half, quarter, before PAST or TO or after the hour */ \
  MEANING(BEFORE_HOUR, 1, 59)         /* halb, directly before an hour: the minutes short of it */ \
  MEANING(AFTER_HOUR, 1, 59)          /* the British half: the minutes past it */ \
  MEANING(PAST, 0, 0)                 /* between minutes and the hour */ \
  MEANING(TO, 0, 0) \
  MEANING(LESS, 0, 0)                 /* menos, before minutes that are short of the hour */ \
  MEANING(SHORT, 0, 0)                /* 前, after such minutes */ \
  MEANING(NOW, 0, 0) \
  /* Days */ \
  MEANING(DAY, 0, 2 * SODA_TODAY)     /* yesterday, tomorrow: SODA_TODAY + the days from today */ \
  MEANING(WEEKDAY, 0, SODA_WORKWEEK)  /* 0 is Monday */ \
  MEANING(MONTH, 1, 12) \
  MEANING(HOLIDAY, 33, 415)           /* 32 * month + day */ \
  MEANING(RELATIVE, 0, R_PAST)        /* a soda_relative */ \
  MEANING(FINAL, 0, 0)                /* the last of several */ \
  MEANING(EDGE, 0, E_SO_FAR)          /* a soda_edge */ \
  MEANING(NUMBERED, 0, U_YEAR)        /* Q, week: a soda_unit that a number may follow */ \
  MEANING(DAY_ARTICLE, 0, 0)          /* el, am: makes the number after it a day of the month */ \
  MEANING(DAY_MARK, 0, 0)             /* 日, after its number */ \
  MEANING(MONTH_MARK, 0, 0)           /* 月 */ \
  MEANING(YEAR_MARK, 0, 0)            /* 年 */ \
  MEANING(ERA, 0, 9999)               /* 令和: the year before its first */ \
  MEANING(DECADE_FIRST, 0, 0)         /* años, before 90 */ \
  MEANING(DECADE_MARK, 0, 0)          /* the s of 1990s */ \
  /* Ranges */ \
  MEANING(FROM, 0, 0) \
  MEANING(STARTING, 0, 0)             /* a FROM that makes the duration before it a length */ \
  MEANING(ORIGIN, 0, 0)               /* a FROM that may only say when things are from */ \
  MEANING(SINCE, 0, 0)                /* a FROM that looks into the past */ \
  MEANING(ONWARD, 0, 0)               /* from Monday on */ \
  MEANING(BETWEEN, 0, 0) \
  MEANING(RANGE, 0, 0)                /* between two ends */ \
  MEANING(UNTIL, 0, 0) \
  MEANING(INCLUSIVE, 0, 0)            /* through: the last end is a part of the range */ \
  MEANING(AFTER, 0, 0) \
  MEANING(BEFORE, 0, 0) \
  /* Repeats */ \
  MEANING(EVERY, 0, 0) \
  MEANING(OTHER, 0, 0)                /* every other */ \
  MEANING(TIMES, 0, 0)                /* five times */ \
  /* Small words and marks */ \
  MEANING(AND, 0, 0) \
  MEANING(OF, 0, 0) \
  MEANING(THE, 0, 0) \
  MEANING(AT, 0, 0)                   /* makes the number after it an hour */ \
  MEANING(FILLER, 0, 0)               /* changes nothing before a value, or between the parts of a date */ \
  MEANING(LEAD, 0, 0)                 /* changes nothing at the start, except of a range */ \
  MEANING(TRAILER, 0, 0)              /* changes nothing at the end */ \
  MEANING(POSSESSIVE, 0, 0) \
  MEANING(COMMON, 0, 0)               /* may, try: too common in other senses to be drawn into a slot */ \
  MEANING(DOT, 0, 0) \
  MEANING(COMMA, 0, 0) \
  MEANING(COLON, 0, 0) \
  MEANING(SLASH, 0, 0) \
  MEANING(DASH, 0, 0) \
  MEANING(APOSTROPHE, 0, 0) \
  MEANING(WITH, 0, 0)                 /* con: an AND before hundredths, and never inside a whole number */ \
  MEANING(DURING, 0, 0)               /* pendant: the "2 heures" after it are no time of day */ \
  MEANING(EXCLUSIVE, 0, 0)            /* tot: a RANGE that may leave out its last end */ \
  MEANING(EASTER, 0, 2 * SODA_EASTER_DAY) /* SODA_EASTER_DAY + the days from Easter Sunday */
/* clang-format on */

#define SODA_MEANING_NAME(name, least, most) W_##name,
/* No word has the meaning W_NO_MARK. */
typedef enum { SODA_MEANINGS(SODA_MEANING_NAME) W_NO_MARK } soda_meaning;

/* soda/locales/values/terms.py repeats the rest of this file. */

typedef enum {
  U_SECOND,
  U_MINUTE,
  U_HOUR,
  U_DAY,
  U_WEEK,
  U_FORTNIGHT,
  U_MONTH,
  U_QUARTER,
  U_HALF_YEAR,
  U_YEAR,
  U_DECADE
} soda_unit;

/* The first five count whole weeks, months or years. What the others mean depends on what they stand beside. */
typedef enum {
  R_TWO_BACK,
  R_ONE_BACK,
  R_SAME,
  R_ONE_ON,
  R_TWO_ON,
  R_LAST,
  R_THIS,
  R_NEXT,
  R_COMING,
  R_PAST
} soda_relative;

typedef enum { E_START, E_END, E_REST, E_SO_FAR } soda_edge;

enum { SODA_TODAY = 3, SODA_EASTER_DAY = 64 };
/* These follow Sunday, and are read as a weekday is. */
enum { SODA_WEEKEND = 7, SODA_WORKWEEK = 8 };

/* How a language or a country writes, beyond its words. */
typedef enum {
  C_BUILT_IN_WORDS = 1 << 0,     /* the words are the library's own English ones */
  C_DECIMAL_COMMA = 1 << 1,      /* 2.499,50 */
  C_DASHED_DATES = 1 << 2,       /* 22-4 is a date */
  C_DOTTED_DATES = 1 << 3,       /* 22.4 is a date */
  C_TENS_THEN_UNITS = 1 << 4,    /* twenty one */
  C_DIGIT_BY_DIGIT = 1 << 5,     /* 二〇二六 */
  C_SHORT_LAST_DIGIT = 1 << 6,   /* 一万三 is 13,000 */
  C_POSTPOSITIONS = 1 << 7,      /* "after", "until" and "within" follow what they govern */
  C_LATE_HOURS = 1 << 8,         /* 25時 is 1 in the next morning */
  C_ROLLING_PERIODS = 1 << 9,    /* "the last month" and "past month" end today, unlike "last month" */
  C_COMPOUNDS = 1 << 10,         /* dreihundertvier */
  C_AND_MINUTES = 1 << 11,       /* "ocho y diez" is 8:10 */
  C_ADJECTIVES_FOLLOW = 1 << 12, /* lundi prochain */
  C_UNKNOWN = 1 << 13
} soda_custom;

/* Of the fields of a date in digits. */
typedef enum { SODA_ANY_ORDER, SODA_DAY_FIRST, SODA_MONTH_FIRST, SODA_YEAR_FIRST } soda_date_order;

#endif
