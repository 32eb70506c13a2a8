/* The kinds whose value is a number: with its sign, and with or without a unit. */
#include "../grammar.h"

#ifndef SODA_NO_RESOLVE
static void skip_labels(soda_reader *reader) {
  do
    soda_skip_fillers(reader);
  while (soda_takes(reader, W_NUMBER_LABEL));
}

static void take_sign(soda_reader *reader, soda_amount *amount) {
  if (!amount->is_negative) amount->is_negative = soda_takes(reader, W_MINUS);
}

static void begin_amount(soda_reader *reader, soda_amount *amount) {
  *amount = (soda_amount){{0, 1}, false, NULL};
  skip_labels(reader);
  take_sign(reader, amount);
}

static bool ends_amount(soda_reader *reader, soda_amount *amount) {
  if (!amount->is_negative) amount->is_negative = soda_takes(reader, W_BELOW_ZERO);
  return soda_at_end(reader);
}

/* The number before a unit, where "3/4" is a fraction, and "a" is one. */
static bool read_number_of_units(soda_reader *reader, soda_ratio *number) {
  if (soda_read_slashed(reader, number)) {
    soda_takes(reader, W_OF);
    soda_takes(reader, W_A);
  } else if (soda_read_number(reader, number)) {
    return true;
  } else if (soda_takes(reader, W_A)) {
    *number = (soda_ratio){1, 1};
  } else {
    return false;
  }
  return !soda_at_end(reader);
}

bool soda_read_ordinal(soda_reader reader, soda_amount *amount) {
  *amount = (soda_amount){{0, 1}, false, NULL};
  skip_labels(&reader);
  soda_takes(&reader, W_ORDINAL_PREFIX);
  if (!soda_read_spelled(&reader, true, &amount->number.top)) {
    if (!soda_read_number(&reader, &amount->number) || amount->number.bottom != 1) return false;
    if (soda_word_is(reader.at - 1, W_COUPLE) || soda_word_is(reader.at - 1, W_MULTIPLE)) return false;
    bool has_suffix = soda_takes_ordinal_suffix(&reader) || soda_takes(&reader, W_CLASSIFIER);
    if (!has_suffix) return soda_at_end(&reader);
  }
  soda_takes_value(&reader, W_CARDINAL, 1); /* "the second one" */
  return soda_at_end(&reader);
}

bool soda_read_percent(soda_reader reader, soda_amount *amount) {
  soda_ratio *number = &amount->number;
  begin_amount(&reader, amount);
  soda_reader share = reader;
  if (soda_read_fraction(&share, number)) {
    /* "half" and "百分之五", unlike "half a percent". */
    if (soda_has_custom(&reader, C_DIGIT_BY_DIGIT)) soda_read_factor(&share, number);
    bool is_share = number->top < number->bottom || soda_has_custom(&reader, C_DIGIT_BY_DIGIT);
    number->top = soda_capped_product(number->top, 100);
    if (is_share && soda_at_end(&share)) return true;
  }
  if (soda_takes(&reader, W_FULL)) {
    *number = (soda_ratio){100, 1};
    return soda_at_end(&reader);
  }
  bool is_sign_first = soda_takes(&reader, W_PERCENT); /* "%50", as in Turkish */
  if (!read_number_of_units(&reader, number)) return false;
  if (number->bottom == 1 && reader.end - reader.at == 2 && soda_word_is(reader.at + 1, W_TENTHS) &&
      soda_sees(&reader, W_CARDINAL) && reader.value < 10) { /* 八五折 */
    soda_ratio_add(number, (uint64_t)soda_word_means(reader.at++, W_CARDINAL), 10);
  }
  if (soda_takes(&reader, W_TENTHS)) {
    /* 85折 is 85, and 12成 is 120: above ten, it depends on the word. */
    if (number->top > soda_capped_product(number->bottom, 10)) return false;
    number->top = soda_capped_product(number->top, 10);
  } else if (!is_sign_first) {
    soda_takes(&reader, W_PERCENT);
  }
  return soda_at_end(&reader);
}

/* Adds what follows a unit: "and a half", "and fifty cents", "6角3分", "2 inches". `unit` is the place of the unit's
 * name, or SODA_UNSAID for a currency. A bare number counts `unsaid_parts` to the unit, if that is above 0. */
static void add_subunits(soda_reader *reader, int unit, int unsaid_parts, soda_ratio *number) {
  soda_ratio more;
  if (number->bottom != 1) return;
  if (soda_read_added_fraction(reader, &more)) {
    soda_ratio_add(number, more.top, more.bottom);
    return;
  }
  for (int last_parts = 1, parts;; last_parts = parts) {
    soda_reader next = *reader;
    bool is_joined = soda_takes(&next, W_AND) || soda_takes(&next, W_COMMA);
    const soda_value_word *first = next.at;
    /* The French "cents" are also hundreds. */
    bool is_count = soda_read_count(&next);
    more = (soda_ratio){(uint64_t)next.value, 1};
    if (!is_count || !soda_sees(&next, W_SUBUNIT)) {
      next.at = first;
      if (!soda_read_number(&next, &more)) return;
    }
    if (soda_sees(&next, W_SUBUNIT) && soda_word_means(next.at, W_SUBUNIT_OF) == unit) {
      parts = soda_word_means(next.at++, W_SUBUNIT);
    } else {
      bool is_one_digit = more.top < 10 && first->digits < 2;
      parts = unsaid_parts;
      if (is_one_digit && parts == 100 && soda_has_custom(reader, C_SHORT_LAST_DIGIT))
        parts = 10 * last_parts; /* 三块五 */
      else if (more.bottom != 1 || (is_one_digit && parts == 100 && !is_joined))
        return; /* "3 euros 5" may be 3.05 or 3.50 */
    }
    if (parts <= last_parts || parts > 1000) return;
    if (soda_capped_product(more.top, (uint64_t)last_parts) >= soda_capped_product(more.bottom, (uint64_t)parts))
      return;
    soda_ratio_add(number, more.top, soda_capped_product(more.bottom, (uint64_t)parts));
    *reader = next;
  }
}

/* Takes a word for a currency. `said` is the one so far, and a second may only say which of its group is meant, as in
 * "$20 CAD". */
static bool take_currency(soda_reader *reader, const soda_value_word **said) {
  if (!soda_sees(reader, W_CURRENCY)) return false;
  const soda_value_word *word = reader->at;
  if (!*said || soda_word_has(word, W_CURRENCY_IN_GROUP, soda_word_means(*said, W_SHARED_CURRENCY)))
    *said = word;
  else if (reader->value != soda_word_means(*said, W_CURRENCY) &&
           !soda_word_has(*said, W_CURRENCY_IN_GROUP, soda_word_means(word, W_SHARED_CURRENCY)))
    return false;
  reader->at++;
  return true;
}

/* "nine ninety nine". Only the endings of prices count, since "three fifty" is as often 350 as 3.50. */
static void add_price_ending(soda_reader *reader, soda_ratio *number) {
  soda_reader next = *reader;
  if (number->bottom != 1 || number->top > 99 || !soda_read_below_hundred(&next, false)) return;
  if (next.value < 20 || (next.value % 10 != 9 && next.value != 95)) return;
  soda_ratio_add(number, (uint64_t)next.value, 100);
  *reader = next;
}

static void take_money_scale(soda_reader *reader, soda_ratio *number) {
  if (soda_takes(reader, W_MONEY_SCALE))
    number->top = soda_capped_product(number->top, soda_power_of_ten(reader->value));
}

/* The number of a sum of money. */
static bool read_sum(soda_reader *reader, soda_ratio *number) {
  /* The Italian "centesimi" are also hundredths. */
  soda_reader next = *reader;
  bool is_count = soda_read_count(&next);
  *number = (soda_ratio){(uint64_t)next.value, 1};
  if (is_count && soda_sees(&next, W_SUBUNIT_ALONE)) {
    *reader = next;
    return true;
  }
  if (!read_number_of_units(reader, number)) return false;
  /* Nobody pads a price to three decimals, so a German "1,500 €" was written the English way. */
  const soda_value_word *last = reader->at - 1;
  bool is_padded =
      number->bottom == 1000 && number->top >= 1000 && last->digits == 3 && (uint32_t)last->number % 10 == 0;
  return !is_padded || soda_sees(reader, W_MONEY_SCALE);
}

bool soda_read_money(soda_reader reader, soda_amount *amount) {
  const soda_value_word *currency = NULL;
  soda_ratio *number = &amount->number;
  begin_amount(&reader, amount);
  while (take_currency(&reader, &currency))
    continue;
  take_sign(&reader, amount);
  if (!read_sum(&reader, number)) return false;
  take_money_scale(&reader, number);
  add_price_ending(&reader, number);

  if (!currency && soda_sees(&reader, W_SUBUNIT_ALONE)) { /* "50 cents" */
    amount->unit = soda_unit_name(reader.language, reader.value);
    if (!soda_takes(&reader, W_SUBUNIT)) return false;
    number->bottom = soda_capped_product(number->bottom, (uint64_t)reader.value);
    return soda_at_end(&reader);
  }
  const soda_value_word *after_number = reader.at;
  soda_takes(&reader, W_OF); /* "3 millones de euros" */
  if (take_currency(&reader, &currency)) {
    take_currency(&reader, &currency);
    soda_read_factor(&reader, number); /* "80 USD million" */
    add_subunits(&reader, SODA_UNSAID, 100, number);
  } else {
    reader.at = after_number;
    if (currency) add_subunits(&reader, SODA_UNSAID, 0, number);
  }
  if (currency) amount->unit = soda_unit_name(reader.language, soda_word_means(currency, W_CURRENCY));
  return soda_at_end(&reader);
}

/* The units of a quantity that the grammar knows by their own meanings, by CLDR's names. */
static const char *take_own_unit(soda_reader *reader) {
  static const char NAMES[][10] = {"second", "minute", "hour", "day",  "week",  "fortnight",
                                   "month",  "",       "",     "year", "decade"};
  if (soda_takes(reader, W_PERCENT)) return "percent";
  soda_reader next = *reader;
  if (!soda_takes_unit(&next) || !NAMES[next.value][0]) return NULL;
  *reader = next;
  return NAMES[next.value];
}

bool soda_read_quantity(soda_reader reader, soda_amount *amount) {
  bool is_delay = soda_sees(&reader, W_IN);
  begin_amount(&reader, amount);
  bool is_speed = soda_takes(&reader, W_HOURLY_SPEED);
  int unit = soda_takes(&reader, W_TEMPERATURE) ? reader.value : SODA_UNSAID; /* 摂氏30度 */
  take_sign(&reader, amount);
  if (!read_number_of_units(&reader, &amount->number)) return false;
  if (soda_at_end(&reader) && unit == SODA_UNSAID) return !is_speed;
  if (reader.end - reader.at > 1) soda_takes(&reader, W_OF); /* but not the "in" of "5 in" */
  soda_takes(&reader, W_CLASSIFIER);

  const soda_value_word *word = reader.at;
  if (is_speed) {
    if (!soda_takes(&reader, W_SPEED)) return false;
    unit = reader.value;
  } else if (unit != SODA_UNSAID) {
    soda_takes(&reader, W_DEGREES);
  } else if (soda_takes(&reader, W_MEASURE) || soda_takes(&reader, W_TEMPERATURE)) {
    unit = reader.value;
    add_subunits(&reader, unit, soda_word_means(word, W_UNSAID_SUBUNIT), &amount->number);
    if (soda_word_is(word, W_DEGREES) && soda_takes(&reader, W_TEMPERATURE)) unit = reader.value;
  } else {
    amount->unit = take_own_unit(&reader);
    return !is_delay && (amount->unit || reader.at == word) && !soda_word_is(word - 1, W_OF) &&
           ends_amount(&reader, amount);
  }
  amount->unit = soda_unit_name(reader.language, unit);
  return ends_amount(&reader, amount);
}

/* Whether a word makes the number of a slot doubtful that asks for no unit: "5m", "50 cents", "5 minutes". */
static bool needs_its_unit(const soda_reader *reader) {
  bool has_currency = false, has_doubt = false;
  for (const soda_value_word *word = reader->at; word < reader->end; word++) {
    has_currency |= soda_word_is(word, W_CURRENCY);
    has_doubt |= soda_word_is(word, W_MONEY_SCALE) || soda_word_is(word, W_SUBUNIT_ALONE);
    has_doubt |= soda_word_is(word, W_UNIT) || soda_word_is(word, W_UNITS);
  }
  return has_doubt && !has_currency;
}

bool soda_read_plain_number(soda_reader reader, soda_amount *amount) {
  soda_reader plain = reader;
  begin_amount(&plain, amount);
  soda_takes(&plain, W_NUMBER_LABEL);
  if (soda_read_number(&plain, &amount->number)) {
    /* "5 mil" and "5bn", whose words mean nothing else. */
    if (soda_sees(&plain, W_MONEY_SCALE) && plain.at->entry_count == 1) take_money_scale(&plain, &amount->number);
    soda_takes(&plain, W_PERCENT);
    while (soda_takes(&plain, W_COUNTED) || soda_takes(&plain, W_CLASSIFIER) || soda_takes(&plain, W_TIMES))
      continue;
    if (ends_amount(&plain, amount)) return true;
  }
  if (needs_its_unit(&reader)) return false;
  bool has_unit = (soda_read_money(reader, amount) || soda_read_quantity(reader, amount)) && amount->unit;
  amount->unit = NULL;
  return has_unit;
}
#endif
