package soda.nlu;

import org.jspecify.annotations.Nullable;

/** The kinds of typed value that a slot can hold. */
public enum Kind {
  NUMBER,
  ORDINAL,
  PERCENT,
  DURATION,
  TIME,
  DATE;

  private static final Kind[] ALL = values();

  /** From a soda_kind, which has these in the same order, after a 0 for none. */
  static @Nullable Kind ofCode(int code) {
    return code == 0 ? null : ALL[code - 1];
  }
}
