package soda.nlu;

import java.util.Locale;

/** The kinds of typed value that a slot can hold. */
public enum Kind {
  NUMBER,
  ORDINAL,
  PERCENT,
  DURATION,
  TIME,
  DATE,
  MONEY,
  QUANTITY,
  INTERVAL,
  RECURRENCE;

  /** From the core's name for it, such as "number". */
  static Kind named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }
}
